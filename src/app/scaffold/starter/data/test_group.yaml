# Without this flag, "yes" passes for "YES".
output_validator_args: [case_sensitive]
