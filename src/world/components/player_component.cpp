#include "player_component.hpp"

#include "json/json_writer.hpp"

namespace scree {
namespace {

struct PlayerCount {
    const char* key;
    int Player::*member;
    int least;
    int most;
};
constexpr std::array player_counts{PlayerCount{"bombs", &Player::bombs, Player::endless, limits::bombs},
                                   PlayerCount{"hover", &Player::hover, 0, Player::full_hover},
                                   PlayerCount{"footing", &Player::footing, 0, Player::grace},
                                   PlayerCount{"jump wish", &Player::jump_wish, 0, Player::grace}};
constexpr std::array player_flags{
    std::pair{"was jumping", &Player::was_jumping}, std::pair{"was using", &Player::was_using},
    std::pair{"leaping", &Player::is_leaping}, std::pair{"hovering", &Player::is_hovering},
    std::pair{"died", &Player::has_died}};

Player::Layer read_layer(JsonValue object, int room) {
    JsonFields fields(object);
    return {fields.need("material").text(), fields.need("of").text(),
            fields.need("temperature").number(limits::temperature.least, limits::temperature.most),
            static_cast<Colour>(fields.need("colour").whole(0, 0xffffffff)),
            fields.need("cells").integer(1, room)};
}

}  // namespace

void PlayerComponent::hash(const World& world, const AddToHash& add) {
    JsonOut out;
    write(world.player, out, {});
    if (!out.empty()) add(out.dump());
}

PlayerComponent::Value PlayerComponent::read(JsonFields& fields, Size /*cells*/, const Unpack& /*unpack*/) {
    Player player;
    const auto object = fields.take("player");
    if (!object) return player;
    JsonFields keys(*object);
    for (const auto& [key, member, least, most] : player_counts)
        player.*member = keys.need(key).integer(least, most);
    for (const auto& [key, member] : player_flags) player.*member = keys.need(key).truth();
    for (const JsonValue layer : keys.need("flask").items())
        player.flask.push_back(read_layer(layer, limits::flask - player.cells_in_flask()));
    keys.warn_of_the_rest();
    return player;
}

void PlayerComponent::write(const Value& value, JsonOut& out, const Pack& /*pack*/) {
    if (value == Value{}) return;
    JsonOut& keys = out["player"];
    for (const PlayerCount& count : player_counts) keys[count.key] = value.*count.member;
    for (const auto& [key, member] : player_flags) keys[key] = value.*member;
    keys["flask"] = JsonOut::array();
    for (const auto& [material, of, celsius, colour, cells] : value.flask)
        keys["flask"].push_back({{"material", material},
                                 {"of", of},
                                 {"temperature", celsius},
                                 {"colour", colour},
                                 {"cells", cells}});
}

}  // namespace scree
