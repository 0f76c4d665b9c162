# cpack runs this before it packs the files. Without it, the folders in the .deb would follow the
# umask of whoever makes it, and could be closed to judge's users.
execute_process(COMMAND chmod -R u=rwX,go=rX "${CPACK_TEMPORARY_DIRECTORY}"
  COMMAND_ERROR_IS_FATAL ANY)
