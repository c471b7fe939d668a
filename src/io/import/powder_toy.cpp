// Turns the contents of a Powder Toy save into a world.
#include <numbers>

#include "bson.hpp"
#include "disk.hpp"
#include "games.hpp"
#include "messages.hpp"
#include "powder_toy_circuits.hpp"
#include "powder_toy_laws.hpp"
#include "powder_toy_signs.hpp"
#include "world_builder.hpp"

namespace scree {
namespace powder_toy {
namespace {

using Version = std::pair<int, int>;

constexpr int newest_major_version = 100;

// Returns how many element numbers a save may use without listing them in its palette.
std::size_t numbers_known_to(Version version) {
    constexpr std::array<std::pair<int, std::size_t>, 7> from_major{
        {{98, 1}, {96, 192}, {94, 187}, {92, 186}, {91, 180}, {90, 179}, {89, 177}}};
    for (const auto& [major, count] : from_major) {
        if (version.first >= major) return count;
    }
    return 173;
}

std::string_view present_spelling(std::string_view identifier, Version version) {
    struct Renaming {
        std::string_view old;
        std::string_view now;
        Version last;
    };
    constexpr std::array<Renaming, 6> renamings{{{"TUGN", "TUNG", {87, 1}},
                                                 {"REPL", "RPEL", {90, 1}},
                                                 {"E180", "HEAC", {92, 0}},
                                                 {"E181", "SAWD", {92, 0}},
                                                 {"E182", "POLO", {92, 0}},
                                                 {"RAYT", "LDTC", {93, 3}}}};
    const auto found = std::ranges::find(renamings, identifier, &Renaming::old);
    return found != renamings.end() && version <= found->last ? found->now : identifier;
}

// Maps one save's numbers to the elements that they stand for.
class Numbering {
public:
    Numbering(const BsonDocument& save, Version version, Translator& translator)
        : translator_(translator), matches_(std::size_t{1} << 16U) {
        const int bits = save.whole("pmapbits").value_or(8);
        if (bits < 1 || bits > 16)
            throw Error(fmt::format("the save is damaged: its element numbers have {} bits", bits));
        mask_ = (1U << static_cast<unsigned>(bits)) - 1;

        const auto usual = powder_toy_mapping().numbered(numbers_known_to(version));
        for (std::size_t number = 0; number < usual.size(); ++number) {
            if (!usual[number].empty()) matches_[number] = &translator.element(usual[number]);
        }
        const BsonDocument palette = save.contents("palette");
        for (const BsonDocument::Entry& entry : palette.entries()) {
            const auto number = static_cast<std::size_t>(entry.whole().value_or(0));
            if (number > 0 && number < matches_.size()) matches_[number] = &named(entry.key, version);
        }
    }

    Match& operator[](std::uint16_t number) {
        Match*& match = matches_[number];
        if (match == nullptr) match = &translator_.unknown(fmt::format("element {}", number));
        return *match;
    }

    // Returns what the particle is made of or gives off, or null unless that is a known element.
    [[nodiscard]] Match* second_element(const Particle& particle) const {
        Match* const match = matches_[particle.ctype & mask_];
        return match != nullptr && match->listed != nullptr && match->substance.id != empty_id ? match
                                                                                               : nullptr;
    }

private:
    Match& named(std::string_view identifier, Version version) {
        constexpr std::string_view prefix = "DEFAULT_PT_";
        if (!identifier.starts_with(prefix)) return translator_.unknown(identifier);
        return translator_.element(present_spelling(identifier.substr(prefix.size()), version));
    }

    Translator& translator_;
    std::vector<Match*> matches_;
    std::uint32_t mask_ = 0;
};

// Puts down the one particle of each cell that the game counts as being there.
class ParticlePlacer {
public:
    ParticlePlacer(Numbering& numbering, Translator& translator, WorldBuilder& builder, bool masses_attract,
                   Version version)
        : numbering_(numbering),
          translator_(translator),
          builder_(builder),
          masses_attract_(masses_attract),
          has_old_pipes_(version.first < 93) {}

    // Returns how many were left out.
    std::int64_t place(const std::vector<Particle>& particles) {
        std::int64_t hidden = 0;
        for (auto next = particles.begin(); next != particles.end();) {
            const Particle* occupant = &*next;
            for (++next; next != particles.end() && next->at == occupant->at; ++next, ++hidden) {
                const Claim claim = claim_of(*next);
                const Claim held = claim_of(*occupant);
                if (claim > held || (claim == held && claim != Claim::Yielding)) occupant = &*next;
            }
            place(*occupant);
        }
        return hidden;
    }

private:
    // Ranks a particle's claim to a cell, from the weakest up.
    enum class Claim : std::uint8_t { Nothing, Unknown, Radiation, Yielding, Matter, Actor };

    Claim claim_of(const Particle& particle) {
        const Match& match = numbering_[particle.type];
        if (match.listed != nullptr && !match.listed->actor.empty()) return Claim::Actor;
        if (match.substance.id == empty_id) return Claim::Nothing;
        if (match.listed == nullptr) return Claim::Unknown;
        if (match.listed->kind == ElementKind::Radiation) return Claim::Radiation;
        return &match == &filter_ || &match == &gate_ ? Claim::Yielding : Claim::Matter;
    }

    void place(const Particle& particle) {
        Match* match = &numbering_[particle.type];
        Match* const second = numbering_.second_element(particle);
        CellDetails details{.celsius = particle.celsius,
                            .decoration = particle.decoration,
                            .velocity = particle.velocity,
                            .charged = match == &spark_};
        if (second != nullptr && match == &spark_) {
            match = second;
        } else if (second != nullptr && match == &lava_) {
            match = &translator_.melt(*second, lava_);
        } else if (second != nullptr && (match == &ice_ || match == &snow_)) {
            if (second->substance != water_.substance)
                match->differs(fmt::format("melts into {} there, and into water here", second->label));
        } else if (second != nullptr && match->listed != nullptr && match->listed->targeted) {
            aim(*match, *second, particle, details);
        }
        Match& placed = switched(*match, particle, details);
        read_part(builder_.materials()[placed.substance.id].behaviour, particle, has_old_pipes_, placed,
                  details);
        builder_.put(particle.at, placed, details);
    }

    // Gives a part what it makes or eats. One that cannot do as it did is stopped, since it would otherwise
    // bury or swallow the scene.
    void aim(Match& part, const Match& target, const Particle& particle, CellDetails& details) const {
        const bool is_drain = builder_.materials()[part.substance.id].behaviour == Behaviour::Drain;
        if (is_drain && particle.tmp % 2 == 1) {
            part.differs(fmt::format("eats all but {} there, and nothing here", target.label));
            details.setting = 0;
        } else if (&target == &spark_) {
            if (!is_drain) part.differs("sparks conductors there, and does nothing here");
            details.setting = 0;
        } else {
            details.target = &target;
        }
    }

    // Reads whether a device is on, and returns what stands for it in that state.
    Match& switched(Match& match, const Particle& particle, CellDetails& details) {
        constexpr std::uint32_t life_when_on = 10;
        constexpr std::uint8_t mode_when_inverted = 2;
        if (match.listed == nullptr) return match;
        const Element& element = *match.listed;
        if (element.latched) details.on = details.charged || particle.life >= life_when_on;
        if (&match == &heat_sensor_ || &match == &pressure_sensor_)
            details.on = particle.tmp == mode_when_inverted;
        const bool is_idle = (element.latched && !details.on) || (element.gravitates && !masses_attract_);
        return is_idle ? translator_.idle(match) : match;
    }

    Numbering& numbering_;
    Translator& translator_;
    WorldBuilder& builder_;
    bool masses_attract_;
    bool has_old_pipes_;
    const Match& filter_ = translator_.element("FILT");
    const Match& gate_ = translator_.element("INVIS");
    const Match& lava_ = translator_.element("LAVA");
    const Match& spark_ = translator_.element("SPRK");
    const Match& ice_ = translator_.element("ICEI");
    const Match& snow_ = translator_.element("SNOW");
    const Match& water_ = translator_.element("WATR");
    const Match& heat_sensor_ = translator_.element("TSNS");
    const Match& pressure_sensor_ = translator_.element("PSNS");
};

// Old saves number their walls differently.
std::size_t present_wall_number(char byte) {
    constexpr std::array<std::pair<std::uint8_t, std::uint8_t>, 16> renumbered{{{122, 1},
                                                                                {123, 2},
                                                                                {124, 3},
                                                                                {125, 4},
                                                                                {127, 5},
                                                                                {255, 5},
                                                                                {128, 6},
                                                                                {129, 7},
                                                                                {131, 8},
                                                                                {132, 9},
                                                                                {133, 10},
                                                                                {134, 11},
                                                                                {135, 12},
                                                                                {140, 13},
                                                                                {142, 14},
                                                                                {145, 15}}};
    const auto number = static_cast<std::uint8_t>(byte);
    for (const auto& [old, now] : renumbered) {
        if (number == old) return now;
    }
    return number;
}

// Takes a fan's two bytes off the front of `fans`.
CellDetails take_fan(std::string_view& fans) {
    if (fans.size() < 2) return {.setting = 0};
    const auto part = [&](std::size_t axis) { return (static_cast<std::uint8_t>(fans[axis]) - 127) / 64.0; };
    const long eighths = std::lround(std::atan2(part(1), part(0)) * 4 / std::numbers::pi);
    const CellDetails fan{.setting = std::hypot(part(0), part(1)),
                          .facing = static_cast<Facing>(eighths & 7)};
    fans.remove_prefix(2);
    return fan;
}

// Places the walls around any particles that share their blocks.
void place_walls(const BsonDocument& save, Size size, Translator& translator, WorldBuilder& builder) {
    const std::optional<std::string_view> walls = save.binary("wallMap");
    if (!walls) return;
    const Size blocks{size.width / wall_side, size.height / wall_side};
    if (std::ssize(*walls) < blocks.area())
        throw Error("the save is damaged: its map of walls does not cover it");
    const auto names = powder_toy_mapping().numbered(256, /*walls=*/true);
    std::string_view fans = save.binary("fanMap").value_or("");
    // The loop goes column by column, because the fans are listed that way.
    for (Point block; block.x < blocks.width; ++block.x) {
        for (block.y = 0; block.y < blocks.height; ++block.y) {
            const std::string_view name = names[present_wall_number(
                (*walls)[static_cast<std::size_t>(block.y * blocks.width + block.x)])];
            if (name.empty()) continue;
            Match& wall = translator.element(name);
            const bool is_fan = name == "fan wall";
            const CellDetails details = is_fan ? take_fan(fans) : CellDetails{};
            for (int cell = 0; cell < wall_side * wall_side; ++cell) {
                const Point at = block * wall_side + Point{cell % wall_side, cell / wall_side};
                if (!builder.is_empty(at)) continue;
                builder.put(at, wall, details);
                // Matter passes through a fan there. One cell blows its whole block, and leaves a way round.
                if (is_fan) break;
            }
        }
    }
}

Imported read(std::string_view bytes, std::string_view name, const LoadOptions& options) {
    const Unpacked file = unpack(bytes);
    const BsonDocument save = BsonDocument::read(file.bson);
    if (const int needed = save.contents("minimumVersion").whole("major").value_or(0);
        needed > newest_major_version) {
        throw Error(
            fmt::format("the save needs version {} of The Powder Toy, which is newer than Scree reads: {}",
                        needed, newest_major_version));
    }
    Notes notes;
    // Saves and stamps share one format. A player makes a save of a stamp by renaming it.
    const bool is_stamp = file.size != screen && extension_of(name) != ".cps";
    WorldBuilder builder(file.size, read_laws(save, is_stamp, notes), options);
    Translator translator(powder_toy_mapping(), builder.materials());
    const Version version{file.major_version, save.contents("origin").whole("minorVersion").value_or(0)};
    Numbering numbering(save, version, translator);
    if (const std::string_view records = save.binary("parts").value_or(""); !records.empty()) {
        const std::int64_t hidden =
            ParticlePlacer(numbering, translator, builder, save.is_true("gravityEnable"), version)
                .place(read_particles(save.binary("partsPos").value_or(""), records, file.size));
        if (hidden > 0)
            notes.push_back(fmt::format("a cell holds one thing, which left out {}",
                                        counted(hidden, "stacked particle")));
    }
    if (builder.holds_heat() && !save.is_true("aheat_enable"))
        notes.emplace_back(
            "nothing traded heat with the air there, and here hot things cool and cold things warm");
    place_walls(save, file.size, translator, builder);
    if (const std::int64_t gaps = fit_circuits(builder); gaps > 0)
        notes.push_back(
            fmt::format("sparks jump small gaps there; here crossings bridge {}, but none that slants",
                        counted(gaps, "gap")));
    add_radial_mass(save, builder.world());
    place_signs(save, file.size, builder, notes);

    const BsonDocument authors = save.contents("authors");
    About about;
    about.title = authors.text("title");
    about.author = authors.text("username");
    about.description = authors.text("description");
    return {builder.finish(about), translator.report(std::move(notes))};
}

}  // namespace
}  // namespace powder_toy

std::optional<Imported> read_powder_toy(std::string_view bytes, std::string_view name,
                                        const LoadOptions& options) {
    if (!powder_toy::has_signature(bytes)) return std::nullopt;
    return powder_toy::read(bytes, name, options);
}

}  // namespace scree
