#include "pipes.hpp"

#include "grid/speed.hpp"

namespace scree {
namespace {

// Measures distances along the pipes, by breadth-first search through cells that touch even at a corner.
class PipeSurvey {
public:
    PipeSurvey(const CircuitContext& circuit, std::span<const Point> places) : circuit_(circuit) {
        area_ = Rect::of(places.front());
        for (const Point at : places) area_ = area_.joined(Rect::of(at));
        distances_.assign(static_cast<std::size_t>(area_.size().area()), outside);
        for (const Point at : places) distance(at) = unreached;
    }

    [[nodiscard]] bool has_reached(Point at) { return distance(at) != unreached; }

    Pipes::Run run_through(Point start) {
        // The cell furthest from any other is at an end.
        std::vector<Point> cells = search(start);
        cells = search_again(cells, cells.back());
        const int length = distance(cells.back()) + 1;
        const int bore = std::clamp(static_cast<int>(cells.size()) / length, 1, widest);
        Pipes::Run run;
        add_mouth(run, cells.front(), bore);
        for (auto at = cells.rbegin(); at != cells.rend() && run.mouths.size() < most_mouths; ++at) {
            const auto holds = [&](const Pipes::Mouth& mouth) {
                return Rect::of(mouth.cells.front()).grown(2 * bore).contains(*at);
            };
            if (at == cells.rbegin() || (is_furthest(*at, 1) && std::ranges::none_of(run.mouths, holds) &&
                                         is_furthest(*at, 2 * bore + 1)))
                add_mouth(run, *at, bore);
        }
        // Where the facings do not tell, the pipe runs from its highest end.
        const auto intakes = std::ranges::count(run.mouths, true, &Pipes::Mouth::is_intake);
        if (intakes == 0 || intakes == std::ssize(run.mouths)) {
            for (Pipes::Mouth& mouth : run.mouths) mouth.is_intake = false;
            std::ranges::min_element(run.mouths, comes_before, [](const Pipes::Mouth& mouth) {
                return mouth.cells.front();
            })->is_intake = true;
        }
        run.cells =
            search_again(cells, std::ranges::find(run.mouths, true, &Pipes::Mouth::is_intake)->cells.front());
        for (const Point at : run.cells) run.distances.push_back(distance(at));
        return run;
    }

private:
    static constexpr int outside = -2;
    static constexpr int unreached = -1;
    static constexpr int widest = 24;  // cells
    static constexpr std::size_t most_mouths = 16;

    int& distance(Point at) {
        return distances_[static_cast<std::size_t>((at.y - area_.top) * area_.width() + at.x - area_.left)];
    }
    int distance_or_none(Point at) { return area_.contains(at) ? distance(at) : outside; }

    std::vector<Point> search(Point start) {
        std::vector<Point> cells{start};
        distance(start) = 0;
        for (std::size_t next = 0; next < cells.size(); ++next) {
            const Point from = cells[next];
            for (const Point step : facing_steps) {
                if (distance_or_none(from + step) == unreached)
                    distance(cells.emplace_back(from + step)) = distance(from) + 1;
            }
        }
        return cells;
    }
    std::vector<Point> search_again(const std::vector<Point>& cells, Point start) {
        for (const Point at : cells) distance(at) = unreached;
        return search(start);
    }

    // Lists the pipe's cells within so many steps of this one, nearest first.
    std::vector<Point> around(Point start, int steps) {
        std::vector<Point> cells{start};
        circuit_.visited.set(start);
        for (std::size_t next = 0; steps-- > 0;) {
            for (const std::size_t end = cells.size(); next < end; ++next) {
                for (const Point step : facing_steps) {
                    const Point at = cells[next] + step;
                    if (distance_or_none(at) >= 0 && !circuit_.visited.has(at))
                        circuit_.visited.set(cells.emplace_back(at));
                }
            }
        }
        CircuitContext::unmark(circuit_.visited, cells);
        return cells;
    }
    bool is_furthest(Point at, int within) {
        if (within == 1)
            return std::ranges::none_of(
                facing_steps, [&](Point step) { return distance_or_none(at + step) > distance(at); });
        // A ragged pipe has a great many dead ends, and only so many are looked into.
        if (--looks_left_ < 0) return false;
        return std::ranges::none_of(around(at, within),
                                    [&](Point other) { return distance(other) > distance(at); });
    }

    // A mouth takes in if its cells face into the pipe.
    void add_mouth(Pipes::Run& run, Point tip, int bore) {
        const auto middle_of = [](const std::vector<Point>& cells) {
            Vec sum;
            for (const Point at : cells) sum = sum + Vec::of(at);
            return sum * (1 / static_cast<float>(cells.size()));
        };
        Pipes::Mouth mouth{around(tip, bore), {}};
        const Vec out = middle_of(mouth.cells) - middle_of(around(tip, 3 * bore));
        mouth.outward = out * (1 / std::max(out.length(), 0.01F));
        float agreement = 0;
        for (const Point at : mouth.cells) agreement += dot(Vec::of(circuit_.facing(at)), mouth.outward);
        mouth.is_intake = agreement < -0.3F * static_cast<float>(mouth.cells.size());
        run.mouths.push_back(std::move(mouth));
    }

    const CircuitContext& circuit_;
    Rect area_;
    std::vector<int> distances_;
    int looks_left_ = 400;
};

// Returns the material that it has carried, if any.
MaterialId carry_through(const CircuitContext& circuit, const Pipes::Run& run) {
    constexpr float leaving_speed = 1.2F * one_cell;
    std::vector<Point> loads;
    std::vector<std::pair<Point, Vec>> exits;
    for (const Pipes::Mouth& mouth : run.mouths) {
        for (const Point at : mouth.cells) {
            for (const Point step : straight_steps) {
                if (circuit.is_on(at) || dot(Vec::of(step), mouth.outward) < -0.5F) continue;
                if (mouth.is_intake && circuit.is_loose(at + step)) loads.push_back(at + step);
                if (!mouth.is_intake && circuit.is_open(at + step))
                    exits.emplace_back(at + step, mouth.outward);
            }
        }
    }
    // The exits at the very end come first, and the outlets share the load by chance.
    const Dice dice = circuit.world.dice(Purpose::Machine).turn(8);
    std::ranges::stable_sort(exits, {}, [&](const auto& exit) {
        const Point behind = exit.first - exit.second.cell();
        return std::pair{!circuit.wiring.pipes.contains(circuit.id(behind)), dice.roll(exit.first)};
    });
    MaterialId carried = empty_id;
    auto exit = exits.begin();
    for (const Point load : loads) {
        if (!circuit.is_loose(load) ||
            dice.roll(load) >> 32U >= odds_of(circuit.world.materials()[circuit.id(run.cells.front())].pace))
            continue;
        exit = std::find_if(exit, exits.end(), [&](const auto& each) {
            return circuit.is_open(load) ? circuit.id(each.first) == empty_id : circuit.is_open(each.first);
        });
        if (exit == exits.end()) break;
        carried = circuit.id(load);
        const auto [to, outward] = *exit++;
        circuit.world.trade(load, to);
        push_cell(circuit.world, to, (outward * leaving_speed).cell() - speed_of(circuit.cells, to));
    }
    return carried;
}

// A busy pipe shows dashes that run along it. Its life counts down the ticks for which they go on, and its
// `of` plane names what it last carried.
void show_cargo(const CircuitContext& circuit, const Pipes::Run& run, MaterialId carried) {
    constexpr std::uint8_t afterglow = 24;  // ticks
    constexpr int period = 10;              // cells
    const auto shift = static_cast<int>(period - circuit.world.counters.tick % period);
    for (std::size_t index = 0; index < run.cells.size(); ++index) {
        const Point at = run.cells[index];
        std::uint8_t& life = *circuit.cells.in(LifePlane, circuit.cells.at(at));
        std::uint8_t& of = *circuit.cells.in(OfPlane, circuit.cells.at(at));
        if (carried == empty_id && life == 0) continue;
        life = carried != empty_id ? afterglow : static_cast<std::uint8_t>(life - 1);
        if (carried != empty_id || life == 0) of = carried;
        circuit.set_charge(
            at, life != 0 && (run.distances[index] + shift) % period < period / 2 ? charge::cargo : 0);
    }
}

}  // namespace

void Pipes::run(const CircuitContext& circuit, std::span<const Point> places) {
    std::vector<std::pair<Point, Point>> now(places.size());
    std::ranges::transform(places, now.begin(), [&](Point at) { return std::pair{at, circuit.facing(at)}; });
    if (now != surveyed_) {
        surveyed_ = std::move(now);
        runs_.clear();
        std::optional<PipeSurvey> survey;
        if (!places.empty()) survey.emplace(circuit, places);
        for (const Point at : places) {
            if (!survey->has_reached(at)) runs_.push_back(survey->run_through(at));
        }
    }
    for (const Run& run : runs_) show_cargo(circuit, run, carry_through(circuit, run));
}

}  // namespace scree
