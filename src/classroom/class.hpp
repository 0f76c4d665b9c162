#pragma once

#include <string>
#include <vector>

#include "base/files.hpp"

namespace judge {

/// Something that a teacher should look at. Names and paths are the bytes found on disk.
struct Remark {
  /// Below the class's folder: "ada/notes.txt". A folder ends in a slash.
  std::string path;
  std::string reason;
};

struct Student {
  std::string id;
  std::string name;
  /// With links resolved. Nothing outside it is read for this student.
  fs::path folder;
  /// For each problem being graded, the names in the folder that may be the submission.
  std::vector<std::vector<std::string>> candidates;
  /// Why the folder could not be read, if it could not. The student's marks are then unknown.
  std::string failure;
};

/// Who handed in what, whatever layout it was found in. No source has been read yet.
struct Class {
  std::vector<Student> students;
  /// Files and folders that are not judged.
  std::vector<Remark> unmatched;
};

}  // namespace judge
