#include "app/commands.h"
namespace sodalab {
void windowCommand(const ScenarioArgument&) {}
}  // namespace sodalab
