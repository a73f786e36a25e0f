#pragma once

#include <variant>

#include "core/learner/extragradient.h"
#include "core/learner/online_gdmax.h"
#include "core/learner/optimistic_gda.h"
#include "core/learner/soda.h"
#include "core/learner/soda_sfo.h"

namespace sodalab {

using Method = std::variant<Soda, SodaSfo, OnlineGdMax, OnlineGda, Extragradient, OptimisticGda>;

}  // namespace sodalab
