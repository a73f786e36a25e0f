#include <CLI/CLI.hpp>
#include <charconv>
#include <iostream>
#include <string>

#include "app/commands.h"
#include "core/formula/formula_error.h"
#include "core/support/numbers.h"

namespace sodalab {
namespace {

constexpr int badInput = 2;

/// CLI::Range lets NaN through.
CLI::Validator between(int least, int most) {
    const std::string range = "a number from " + std::to_string(least) + " to " + std::to_string(most);
    return {[=](const std::string& text) {
                const double value = parseNumber(text).value_or(least - 1);
                return value >= least && value <= most ? "" : "write " + range;
            },
            ""};
}

/// CLI11 reads whole numbers as C does, where 010 is eight. This hands it the decimal number without its zeros.
CLI::Validator decimal() {
    return {[](std::string& text) -> std::string {
                const char* end = text.data() + text.size();
                int value = 0;
                const auto [stop, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value);
                if (error == std::errc::result_out_of_range) return text + " is too large; write a smaller number";
                if (error != std::errc() || stop != end) return "write a whole number in decimal digits, such as 10";
                text = std::to_string(value);
                return "";
            },
            ""};
}

template <class Number>
CLI::Option* addWholeNumber(CLI::App& command, const std::string& flag, Number& number, const std::string& help) {
    return command.add_option(flag, number, help)->transform(decimal());
}

CLI::Option* addScenario(CLI::App& command, ScenarioArgument& scenario) {
    command.add_option("--set", scenario.assignments, "Change a setting, such as run.window=16; may be repeated")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    addWholeNumber(command, "--step", scenario.step, "Take this step of a lesson")->type_name("N");
    return command.add_option("SCENARIO", scenario.name, "A scenario file, an exported PNG or SVG, or a gallery name");
}

void addRun(CLI::App& app, RunArguments& run) {
    CLI::App& command = *app.add_subcommand("run", "Run a scenario, and print or write its tables");
    addScenario(command, run.scenario)->required();
    command.add_option("--out", run.folder, "Write rounds.csv, summary.json and scenario.toml here")->type_name("DIR");
    command.add_option("--csv", run.csv, "One row for each learner and round; - is standard output")->type_name("FILE");
    command.add_option("--json", run.json, "The summary")->type_name("FILE");
    command.add_option("--steps", run.steps, "One row for each inner iteration")->type_name("FILE");
    addWholeNumber(command, "--threads", run.threads, "How many to use; by default, one for each core")
        ->check(between(1, 1024));
    command.callback([&run] { runCommand(run); });
}

void addFormat(CLI::App& command, PageArguments& page) {
    command.add_option("--size", page.size, "1200x800 in pixels, or 85x60mm")->type_name("WxH");
    command.add_option("--dpi", page.dpi, "96 by default; 300 with a size in millimetres")->check(between(10, 4800));
    command.add_option("--font-size", page.fontPoints, "Of the titles, in points")->check(between(2, 400));
    command.add_option("--theme", page.theme, "The colours")
        ->transform(CLI::IsMember({"light", "dark"}, CLI::ignore_case));
}

void addPage(CLI::App& command, PageArguments& page, const std::string& kinds) {
    addScenario(command, page.scenario)->required();
    command.add_option("--view", page.views, "One view, several with commas, or dashboard")
        ->type_name("VIEW")
        ->required();
    command.add_option("-o,--output", page.file, kinds)->type_name("FILE")->required();
    addFormat(command, page);
}

void addSweep(CLI::App& app, SweepArguments& sweep) {
    CLI::App& command = *app.add_subcommand("sweep", "Run a scenario for many values of its settings");
    addScenario(command, sweep.page.scenario)->required();
    command
        .add_option("--vary", sweep.vary,
                    "A setting and its values: 2,4,8 or FROM:TO:COUNT or FROM:TO:COUNT:log; may be repeated")
        ->type_name("KEY=VALUES")
        ->allow_extra_args(false);
    command.add_option("--seeds", sweep.seeds, "How many seeds at each point, counting up from run.seed")
        ->type_name("N");
    command.add_option("--measure", sweep.measure, "The column that is drawn and fitted; by default, regret")
        ->type_name("COLUMN");
    addWholeNumber(command, "--threads", sweep.threads, "How many to use; by default, one for each core")
        ->check(between(1, 1024));
    command.add_option("--csv", sweep.csv, "One row for each point, seed and learner; - is standard output")
        ->type_name("FILE");
    command.add_option("--shard", sweep.shard, "Make only part I of N, counted from 1")->type_name("I/N");
    command.add_option("--plot", sweep.page.file, "A .png, .svg, .pdf or .csv file")->type_name("FILE");
    command.add_option("--show", sweep.show, "What --plot draws: measure, basins or front")->type_name("KIND");
    addFormat(command, sweep.page);
    command.callback([&sweep] { sweepCommand(sweep); });
}

void addPlot(CLI::App& app, PlotArguments& plot) {
    CLI::App& command = *app.add_subcommand("plot", "Draw views of a run, or write their numbers");
    addPage(command, plot.page, "A .png, .svg, .pdf or .csv file");
    addWholeNumber(command, "--round", plot.round, "The round shown; by default, the last");
    addWholeNumber(command, "--iteration", plot.iteration,
                   "Stop in that round after this iteration, and draw its step");
    command.callback([&plot] { plotCommand(plot); });
}

void addAnimate(CLI::App& app, AnimateArguments& animate) {
    CLI::App& command = *app.add_subcommand("animate", "Play views of a run into a GIF, an MP4 or numbered frames");
    addPage(command, animate.page, "A .gif or .mp4 file, or a folder");
    addWholeNumber(command, "--from", animate.firstRound, "The first round")->type_name("T");
    addWholeNumber(command, "--to", animate.lastRound, "The last round")->type_name("T");
    command.add_option("--seconds", animate.seconds, "Its length; by default as in the window, up to 20")
        ->check(between(1, 3600));
    command.add_option("--fps", animate.framesPerSecond, "Frames a second; 20 for a GIF, else 30")
        ->check(between(1, 60));
    command.callback([&animate] { animateCommand(animate); });
}

void addHandout(CLI::App& app, HandoutArguments& handout) {
    CLI::App& command =
        *app.add_subcommand("handout", "Write a lesson as pages to print, or as a web page with sliders");
    addScenario(command, handout.scenario)->required();
    command.add_option("-o,--output", handout.file, "A .pdf or .html file")->type_name("FILE")->required();
    command.callback([&handout] { handoutCommand(handout); });
}

void addEquilibria(CLI::App& app, EquilibriaArguments& equilibria) {
    CLI::App& command =
        *app.add_subcommand("equilibria", "List a game's stationary points, and each learner's stability there");
    addScenario(command, equilibria.scenario)->required();
    addWholeNumber(command, "--round", equilibria.round, "The round whose F is taken; by default, the last")
        ->type_name("T");
    command.add_option("--json", equilibria.json, "With the eigenvalues; - is standard output")->type_name("FILE");
    command.callback([&equilibria] { equilibriaCommand(equilibria); });
}

void addTune(CLI::App& app, TuneArguments& tune) {
    CLI::App& command =
        *app.add_subcommand("tune", "Find each learner's best steps and parameters, and write the scenario with them");
    addScenario(command, tune.scenario)->required();
    command.add_option("-o,--output", tune.file, "The tuned scenario; - is standard output")
        ->type_name("FILE")
        ->required();
    command.add_option("--measure", tune.measure, "What a learner with a fixed cost is tuned for")->type_name("COLUMN");
    addWholeNumber(command, "--threads", tune.threads, "How many to use; by default, one for each core")
        ->check(between(1, 1024));
    command.callback([&tune] { tuneCommand(tune); });
}

void addEval(CLI::App& app, EvalArguments& eval) {
    CLI::App& command =
        *app.add_subcommand("eval", "Print how a formula reads, with its value and gradient at a point");
    command.add_option("--at", eval.bindings, "The point and any parameters: x=1,y=2,t=3, or x=[1,2,3]")
        ->type_name("NAME=NUMBER,…")
        ->allow_extra_args(false);
    command.add_option("FORMULA", eval.formula, "Put -- before one that starts with a minus sign")->required();
    command.callback([&eval] { evalCommand(eval); });
}

int dispatch(int argc, char** argv) {
    CLI::App app(
        "See min-max optimisation: SODA, SODA-SFO and onlineGDmax on games that change over time.\n"
        "With no command, it opens the window.",
        "sodalab");
    app.set_version_flag("--version", "sodalab " SODALAB_VERSION);
    app.require_subcommand(0, 1);
    ScenarioArgument window;
    ScenarioArgument check;
    RunArguments run;
    PlotArguments plot;
    AnimateArguments animate;
    HandoutArguments handout;
    SweepArguments sweep;
    EquilibriaArguments equilibria;
    TuneArguments tune;
    EvalArguments eval;
    bool presenting = false;
    addScenario(app, window);
    app.add_flag("--present", presenting, "Open the window in Present mode");
    addRun(app, run);
    addPlot(app, plot);
    addAnimate(app, animate);
    addHandout(app, handout);
    addSweep(app, sweep);
    addTune(app, tune);
    addEquilibria(app, equilibria);
    CLI::App& checking =
        *app.add_subcommand("check", "Validate a scenario, and print its constants, steps and hypotheses");
    addScenario(checking, check)->required();
    checking.callback([&check] { checkCommand(check); });
    addEval(app, eval);
    app.add_subcommand("list", "List the gallery, the algorithms and the views")->callback(listCommand);
    app.parse_complete_callback([&] {
        if (app.get_subcommands().empty() ||
            (window.name.empty() && window.assignments.empty() && !window.step && !presenting))
            return;
        const char* flag = presenting ? "--present" : (window.step ? "--step" : "--set");
        throw InputError(window.name.empty() ? flag : window.name,
                         "this stands outside the command; write sodalab COMMAND SCENARIO, and then the options");
    });
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& help) {
        return app.exit(help);
    } catch (const CLI::ParseError& error) {
        if (app.get_subcommands().empty() && !window.name.empty() && app.remaining_size() > 0 &&
            !app.remaining().front().starts_with('-')) {
            throw InputError(window.name,
                             "there is no such command; write run, plot, animate, handout, sweep, tune, equilibria, "
                             "check, eval or list");
        }
        const std::string command =
            app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name() + " ";
        const char* hint = command == "eval " ? "; put -- before the formula, and" : ";";
        throw InputError("", error.what() + std::string(hint) + " see sodalab " + command + "--help");
    }
    if (app.get_subcommands().empty()) windowCommand(window, presenting);
    if (!std::cout.flush()) throw std::runtime_error("writing to standard output failed");
    return 0;
}

}  // namespace
}  // namespace sodalab

int main(int argc, char** argv) {
    try {
        return sodalab::dispatch(argc, argv);
    } catch (const sodalab::FormulaError& error) {
        std::cerr << "sodalab: " << error.what() << '\n' << error.excerpt() << '\n';
        return sodalab::badInput;
    } catch (const sodalab::InputError& error) {
        std::cerr << "sodalab: " << error.what() << '\n';
        return sodalab::badInput;
    } catch (const sodalab::Cancelled&) {
        std::cerr << "sodalab: stopped; nothing was written\n";
        return 1;
    } catch (const std::bad_alloc&) {
        std::cerr << "sodalab: out of memory; use fewer rounds or learners, or a smaller picture\n";
        return 1;
    } catch (const std::exception& error) {
        std::cerr << "sodalab: " << error.what() << '\n';
        return 1;
    }
}
