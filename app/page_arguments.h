#pragma once

#include "app/commands.h"
#include "ui/export/animation.h"
#include "ui/render/page.h"

namespace sodalab {

/// The views that --view names, each once; none for the dashboard.
std::vector<std::string> readViews(const std::string& list);
bool namesSweep(const std::vector<std::string>& views);

/// With no kind of film, for a still picture.
PictureFormat readFormat(const PageArguments& arguments, std::size_t plots, std::optional<FilmKind> kind = {});

/// How many views the page has, as far as the scenario tells.
std::size_t viewCount(const std::vector<std::string>& views, const Scenario& scenario);

/// With its variation and its pinned runs.
/// Refuses views that the scenario does not have before it runs anything.
Run runForPictures(const Scenario& scenario, const std::vector<std::string>& views);

/// The extension of a file that a page can be written to; "-" stands for CSV. `flag` names it in the refusal.
std::string pageKindOf(const std::string& file, const std::string& flag);
void writePage(const Page& page, const PictureFormat& format, const std::shared_ptr<const Setup>& setup,
               const std::string& file);

/// Adds a warning for each view that is empty.
Page buildPage(const Run& run, const std::vector<std::string>& views, QSize size, Moment moment,
               std::vector<std::string>& warnings);

}  // namespace sodalab
