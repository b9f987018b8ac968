// Profiles as self-contained pages, in the thread's language. Their markup, style and script are in
// web/. A page has one inline style sheet, at most one inline script, its data in a JSON script
// element, and neither style attributes nor inline handlers, so a content policy can hash it.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "device_model/control_cpu/source/source.h"
#include "grader/profile/difference.h"
#include "grader/profile/profile.h"

namespace okk {

// What a reader needs to repeat the run, and how the page is to look.
struct PageSettings {
  std::optional<Seed> seed;  // Unset if the inputs were not drawn, or the seed is a secret.
  Rules rules = Rules::kStrict;
  std::vector<std::string> defines;  // "NAME=VALUE"
  std::string theme;                 // "light" or "dark". Empty follows the reader's system.
};

// For a run that reached its end, whatever its verdict.
std::string ProfilePage(const Recording& recording, const Profile& profile, const Source& source,
                        const PageSettings& settings);

std::string DifferencePage(const KernelPair& kernels, const PageSettings& settings);

// In place of either, if a kernel did not compile or did not reach its end.
std::string NoProfilePage(const std::vector<CaseResult>& results, const PageSettings& settings);

// The exact text inside <script type="module"> and <style>, on all these pages and in any language.
const std::string& ProfileScript();
const std::string& ProfileStyle();

}  // namespace okk
