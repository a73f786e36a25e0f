#include "core/solver/linear_program.h"

#include <glpk.h>
#include <memory>
#include <numeric>

namespace sodalab {
namespace {

/// GLPK keeps some memory for each thread until it is told to free it.
struct GlpkThread {
    ~GlpkThread() { glp_free_env(); }
};

}  // namespace

// With c = coupling'·x + b, the maximum over a simplex is the least v ≥ every c_j. Over a box it is the least Σ v_j
// with v_j ≥ end·c_j for both ends of side j. The rows' dual values weigh those corners and ends, and so give y.
std::optional<Coordinates> equilibriumOf(BilinearGame game, const Set& xSet, const Set& ySet) {
    const int m = xSet.dimensions();
    const int n = ySet.dimensions();
    const double size = std::max(
        {game.coupling.lpNorm<Eigen::Infinity>(), game.a.lpNorm<Eigen::Infinity>(), game.b.lpNorm<Eigen::Infinity>()});
    if (!(size > 1e-200 && size < 1e200) || !std::isfinite(game.coupling.sum() + game.a.sum() + game.b.sum()))
        return std::nullopt;
    game = {game.coupling / size, game.a / size, game.b / size};  // the solver's tolerances are absolute

    thread_local const GlpkThread thread;
    const std::unique_ptr<glp_prob, decltype(&glp_delete_prob)> owner(glp_create_prob(), glp_delete_prob);
    glp_prob* program = owner.get();
    const bool yOnSimplex = ySet.shape() == Set::Shape::Simplex;
    glp_add_cols(program, m + (yOnSimplex ? 1 : n));
    for (int i = 0; i < glp_get_num_cols(program); ++i) {
        glp_set_col_bnds(program, i + 1, i < m ? GLP_DB : GLP_FR, i < m ? xSet.bounds()[i].low : 0,
                         i < m ? xSet.bounds()[i].high : 0);
        glp_set_obj_coef(program, i + 1, i < m ? game.a[i] : 1);
    }
    std::vector<int> columns(m + 2);  // GLPK counts from 1
    std::iota(columns.begin(), columns.end(), 0);
    Coordinates row(m + 2);
    const auto addRow = [&](int length, int kind, double limit) {
        const int number = glp_add_rows(program, 1);
        glp_set_row_bnds(program, number, kind, limit, limit);
        glp_set_mat_row(program, number, length, columns.data(), row.data());
    };
    std::vector<std::pair<int, double>> ends;  // each row's coordinate of y, and its value there
    for (int j = 0; j < n; ++j) {
        ends.emplace_back(j, ySet.bounds()[j].high);
        if (!yOnSimplex) ends.emplace_back(j, ySet.bounds()[j].low);
    }
    for (const auto& [j, end] : ends) {
        row << 0, -end * game.coupling.col(j), 1;
        columns[m + 1] = m + 1 + (yOnSimplex ? 0 : j);
        addRow(m + 1, GLP_LO, end * game.b[j]);
    }
    row.setOnes();
    if (xSet.shape() == Set::Shape::Simplex) addRow(m, GLP_FX, 1);

    glp_smcp options;
    glp_init_smcp(&options);
    options.msg_lev = GLP_MSG_OFF;
    options.tol_bnd = options.tol_dj = 1e-11;
    options.it_lim = 200 * (m + n);
    if (glp_simplex(program, &options) != 0 || glp_get_status(program) != GLP_OPT) return std::nullopt;
    Coordinates point = Coordinates::Zero(m + n);
    for (int i = 0; i < m; ++i) point[i] = glp_get_col_prim(program, i + 1);
    for (int number = 0; const auto& [j, end] : ends) point[m + j] += end * glp_get_row_dual(program, ++number);
    return point;
}

}  // namespace sodalab
