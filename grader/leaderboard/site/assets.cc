#include "grader/leaderboard/site/assets.h"

#include "base/files.h"
#include "grader/leaderboard/site/visit.h"
#include "grader/leaderboard/store/digest.h"
#include "grader/report/svg.h"

namespace okk {
namespace {

struct Asset {
  HttpResponse response;
  std::string version;
};

const std::map<std::string, Asset>& Assets() {
  static const auto assets = [] {
    std::map<std::string, Asset> all;
    for (const std::filesystem::path& file :
         std::filesystem::directory_iterator(ResourcePath("grader/leaderboard/site/assets"))) {
      std::string text = ReadFile(file);
      if (file.filename() == "site.css")
        text.insert(0, ReadFile(ResourcePath("grader/report/page.css")) + ChartStyle());
      Asset& asset = all[file.filename()];
      asset.version = DigestBuilder().Add(text).Short();
      asset.response = MakeResponse(200, file.extension().string().substr(1), std::move(text));
      asset.response.headers["Cache-Control"] = "max-age=31536000, immutable";
    }
    return all;
  }();
  return assets;
}

}  // namespace

std::string AssetLink(const std::string& name) {
  return LinkTo(name, {{"v", Assets().at(name).version}});
}

std::optional<HttpResponse> FindAsset(const std::string& path) {
  const auto asset = Assets().find(path.substr(path.starts_with('/') ? 1 : 0));
  return asset == Assets().end() ? std::nullopt : std::optional(asset->second.response);
}

}  // namespace okk
