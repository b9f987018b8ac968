// Documents as self-contained pages.

#pragma once

#include <string>

#include "grader/report/document.h"

namespace okk {

// What a server adds to a page.
struct PageFrame {
  std::string navigation;  // Markup above the title.
  std::string forms;       // Markup below it.
  int refresh_seconds = 0;
  bool has_links = false;
};

// The sections one below the other.
std::string DocumentPage(const Document& document, const PageFrame& frame = {});

// For a page with a layout of its own: the markup of a section, and the page around its body.
std::string SectionMarkup(const DocumentSection& section, bool with_links = false);

struct Page {
  std::string title;
  std::string body;
  std::string style;  // Follows page.css and chart.css.
  int refresh_seconds = 0;
};

std::string PageMarkup(const Page& page);

}  // namespace okk
