#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <ranges>

#include "base/files.h"
#include "grader/leaderboard/site/layout.h"
#include "grader/leaderboard/site/reading/api_entries.h"
#include "grader/leaderboard/site/reading/markdown.h"
#include "grader/leaderboard/site/reading/routes.h"
#include "grader/report/language.h"

namespace okk {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kManualFolder = "docs/contestant";
constexpr std::string_view kPictureFolder = "docs/images";
constexpr std::string_view kContents = "README";

// Only a name that the folder lists, so that no path can leave it.
std::optional<fs::path> FindListed(std::string_view folder, const std::string& name) {
  for (const fs::path& file : fs::directory_iterator(ResourcePath(folder))) {
    if (file.filename() == name) return file;
  }
  return std::nullopt;
}

std::string ManualLink(const std::string& link) {
  const size_t anchor = std::min(link.find('#'), link.size());
  const fs::path path = (fs::path(kManualFolder) / link.substr(0, anchor)).lexically_normal();
  if (path.parent_path() == kPictureFolder) return LinkTo("picture", {{"name", path.filename()}});
  if (path.parent_path() != kManualFolder) return "";
  return LinkTo("manual", {{"page", path.stem()}}) + link.substr(anchor);
}

std::string TitleOf(std::string_view markdown) {
  return std::string(markdown.substr(2, markdown.find('\n') - 2));
}

// In the order in which the table of contents first links to them.
nlohmann::json ManualPages(const std::string& current) {
  nlohmann::json pages = nlohmann::json::array();
  MarkdownMarkup(ReadFile(ResourcePath(kManualFolder) / "README.md"), [&](const std::string& link) {
    const std::optional<fs::path> file = FindListed(kManualFolder, link);
    if (!file) return "";
    const nlohmann::json page = {{"link", ManualLink(link)},
                                 {"label", TitleOf(ReadFile(*file))},
                                 {"is_current", file->stem() == current}};
    if (!std::ranges::contains(pages, page)) pages.push_back(page);
    return "";
  });
  return pages;
}

HttpResponse ShowManual(const Visit& visit) {
  const std::string name =
      visit.Field("page").empty() ? std::string(kContents) : visit.Field("page");
  const std::optional<fs::path> file = FindListed(kManualFolder, name + ".md");
  if (!file) throw Refusal(404, Tr("there is no such page"));
  const std::string markdown = ReadFile(*file);
  const nlohmann::json values = {{"text", MarkdownMarkup(markdown, ManualLink)},
                                 {"pages", ManualPages(name)},
                                 {"is_foreign", CurrentLanguage() != Language::kEnglish}};
  return ShowPage(visit, {TitleOf(markdown),
                          SiteSection::kManual,
                          FillSite(visit, "reading/manual.html", values),
                          {"reading.css"}});
}

HttpResponse SendPicture(const Visit& visit) {
  const std::optional<fs::path> file = FindListed(kPictureFolder, visit.Field("name"));
  if (!file) throw Refusal(404, Tr("there is no such page"));
  return MakeResponse(200, file->extension().string().substr(1), ReadFile(*file));
}

bool Matches(const ApiEntry& entry, const std::string& query) {
  const std::string text = entry.section + entry.comment + entry.code;
  return std::ranges::all_of(std::views::split(query, ' '), [&](const auto word) {
    return boost::icontains(text, std::string_view(word));
  });
}

HttpResponse ShowApi(const Visit& visit) {
  constexpr size_t kLongestQuery = 200;
  const std::string device = visit.Field("device").empty() ? "bm1684" : visit.Field("device");
  const std::string query = visit.Field("q").substr(0, kLongestQuery);
  nlohmann::json values = {
      {"device", device}, {"is_cube", device != "bm1684"}, {"query", query}, {"has_match", false}};
  for (const ApiEntry& entry : ApiEntries(device)) {
    const bool matches = Matches(entry, query);
    values["entries"].push_back({{"header", entry.header},
                                 {"section", entry.section},
                                 {"comment", entry.comment},
                                 {"code", entry.code},
                                 {"matches", matches}});
    if (matches) values["has_match"] = true;
  }
  return ShowPage(visit, {Tr("API reference"),
                          SiteSection::kApi,
                          FillSite(visit, "reading/api.html", std::move(values)),
                          {"reading.css", "api.js"}});
}

}  // namespace

std::vector<Route> ManualRoutes() {
  return {{Route::kGet, "/manual", ShowManual},
          {Route::kGet, "/picture", SendPicture},
          {Route::kGet, "/api", ShowApi}};
}

}  // namespace okk
