#include "grader/leaderboard/site/reading/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <fmt/core.h>

#include <cctype>
#include <memory>
#include <mutex>
#include <vector>

namespace okk {
namespace {

std::vector<cmark_node*> NodesUnder(cmark_node* root) {
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(root),
                                                                cmark_iter_free);
  std::vector<cmark_node*> nodes;
  for (cmark_event_type event; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
    if (event == CMARK_EVENT_ENTER) nodes.push_back(cmark_iter_get_node(walk.get()));
  }
  return nodes;
}

void AddAnchor(cmark_node* heading) {
  std::string slug;
  for (cmark_node* node : NodesUnder(heading)) {
    const char* const text = cmark_node_get_literal(node);
    for (const unsigned char letter : std::string_view(text ? text : "")) {
      if (letter == ' ') slug += '-';
      if (std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter > 0x7F)
        slug += static_cast<char>(std::tolower(letter));
    }
  }
  cmark_node* const anchor = cmark_node_new(CMARK_NODE_CUSTOM_INLINE);
  cmark_node_set_on_enter(anchor, fmt::format(R"(<span id="{}"></span>)", slug).c_str());
  cmark_node_prepend_child(heading, anchor);
}

void MapLink(cmark_node* link, const LinkMapper& map_link) {
  const std::string target = cmark_node_get_url(link);
  const bool is_outside = target.starts_with("https://") || target.starts_with("http://");
  if (cmark_node_get_type(link) == CMARK_NODE_LINK && (is_outside || target.starts_with('#')))
    return;
  if (const std::string mapped = map_link && !is_outside ? map_link(target) : ""; !mapped.empty()) {
    cmark_node_set_url(link, mapped.c_str());
    return;
  }
  while (cmark_node* const child = cmark_node_first_child(link))
    cmark_node_insert_before(link, child);
  cmark_node_free(link);
}

}  // namespace

std::string MarkdownMarkup(std::string_view markdown, const LinkMapper& map_link) {
  // The library keeps the characters that its extensions look for in a global table.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(
      cmark_parser_new(CMARK_OPT_VALIDATE_UTF8), cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  const std::unique_ptr<cmark_node, void (*)(cmark_node*)> document(
      cmark_parser_finish(parser.get()), cmark_node_free);
  for (cmark_node* node : NodesUnder(document.get())) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HEADING) AddAnchor(node);
    if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) MapLink(node, map_link);
  }
  const std::unique_ptr<char, void (*)(void*)> markup(
      cmark_render_html(document.get(), CMARK_OPT_DEFAULT,
                        cmark_parser_get_syntax_extensions(parser.get())),
      std::free);
  return markup.get();
}

}  // namespace okk
