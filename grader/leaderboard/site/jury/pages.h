// What stands behind JuryRoutes, which lets only the organiser through.

#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "grader/leaderboard/site/jury/tracing.h"
#include "grader/leaderboard/site/layout.h"

namespace okk {

// Puts the organiser's tabs above the body. `tab` is the path of the current one.
HttpResponse ShowJuryPage(const Visit& visit, std::string_view tab, SitePage page);

// For a menu: each problem's `name`, and `is_chosen` if the parameter `problem` names it.
nlohmann::json ProblemOptions(const Visit& visit);

// The one whose number is in the field. Throws Refusal.
Team TeamOfField(const Visit& visit, const std::string& field);

HttpResponse QueuePage(const Visit& visit);
HttpResponse AllSubmissionsPage(const Visit& visit);
HttpResponse TeamsPage(const Visit& visit);
HttpResponse TeamCorrectionsPage(const Visit& visit);
HttpResponse AnnouncementsPage(const Visit& visit);
HttpResponse LogPage(const Visit& visit);
HttpResponse CopiesPage(const Visit& visit, const Tracing& tracing);
HttpResponse EvidencePage(const Visit& visit);

// Does what the form's `act` names, as the command of that name would.
HttpResponse TakeAct(const Visit& visit);

}  // namespace okk
