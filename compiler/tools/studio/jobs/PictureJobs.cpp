#include "compiler/driver/PictureFormat.h"
#include "compiler/tools/studio/jobs/Job.h"
#include "compiler/tools/studio/jobs/MissingPictures.h"

namespace ff::studio {

Json findMissingPictures(Job& job) { return {{"paths", missingPicturesOf(job.draft())}}; }

/// Finds a place for a new picture, where there is no file or else the same picture. Refuses one
/// that a book cannot show.
Json namePicture(Job& job) {
  namespace fs = std::filesystem;
  const fs::path name = fs::path(job.text("name")).filename();
  const std::string bytes = bytesFromBase64(job.order().at("bytes"));
  const PictureFormat format =
      pictureFormatOf(std::string_view(bytes).substr(0, kPictureHeadBytes));
  if (format.mediaType.empty())
    throw std::invalid_argument(fmt::format("`{}` {}", name.string(), format.fault));
  if (bytes.size() > kMaxPictureBytes) {
    throw std::invalid_argument(
        fmt::format("a picture can hold at most {} MiB; scale `{}` down, or save it as a JPEG",
                    kMaxPictureBytes / kMebibyte, name.string()));
  }

  const fs::path folder = fs::path(job.text("book")).parent_path() / "pictures";
  fs::path path = folder / name;
  for (int number = 2;; ++number) {
    const fs::path place = job.folder().locateVisible(path);
    if (!fs::exists(place) || readFile(place, bytes.size()) == bytes) break;
    path = folder / fmt::format("{}-{}{}", name.stem().string(), number, name.extension().string());
  }
  return {{"path", path.generic_string()}};
}

}  // namespace ff::studio
