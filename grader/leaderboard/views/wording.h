// Phrases and cells that several documents share.

#pragma once

#include <optional>
#include <span>
#include <string>

#include "grader/leaderboard/standings.h"
#include "grader/leaderboard/store/submissions.h"
#include "grader/report/document.h"

namespace okk {

inline constexpr int kNameWidth = 24;

Table::Column NumberColumn(std::string heading);
Table::Column NameColumn(std::string heading, int width = kNameWidth);
Table::Column ShapeColumn();

// "6", "41.25", and "41.25 points"
std::string PointsText(double points);
std::string PointsPhrase(double points);

// "5 minutes late"
std::string LatenessText(UnixSeconds seconds);

// "1 case", "2 cases". The last is only in English.
std::string CasesPhrase(int64_t count);
std::string SubmissionsPhrase(int64_t count);
std::string Counted(int64_t count, std::string_view noun);

// "7,8", as --submission takes it.
std::string NumberList(std::span<const int64_t> numbers);

// These are empty where a value is missing.
std::string CyclesText(std::optional<Cycles> cycles);
std::string DistanceText(std::optional<double> distance);
Cell ChangeCell(std::optional<Cycles> before, std::optional<Cycles> after);

Cell SubmissionCell(int64_t submission);

// A case that the contest gives as a shape is named by it, so the name alone says all.
std::string ShapeText(const BoardCase& of);

double OverBound(Cycles cycles, const BoardCase& on);
std::string EditionFooter(const Edition& edition);

}  // namespace okk
