#include "routes.hpp"

#include <arpa/inet.h>
#include <fmt/chrono.h>

#include <charconv>
#include <nlohmann/json.hpp>

#include "assets.hpp"
#include "disk.hpp"
#include "messages.hpp"
#include "pages.hpp"
#include "process.hpp"
#include "share/gallery_key.hpp"
#include "text.hpp"
#include "url.hpp"

namespace scree::gallery {
namespace {

using Json = nlohmann::ordered_json;

Reply json_reply(const Json& body, unsigned status = 200) {
    return {status,
            "application/json",
            body.dump(-1, ' ', false, Json::error_handler_t::replace),
            {{"Cache-Control", "no-store"}}};
}

Reply html_reply(std::string page, unsigned status = 200) {
    return {status,
            "text/html; charset=utf-8",
            std::move(page),
            {{"Content-Security-Policy",
              "default-src 'none'; img-src 'self'; style-src 'self'; form-action 'self'; base-uri 'none'"}}};
}

// One household has a whole IPv6 network, so only its first half counts. Behind a proxy, the last address in
// the header is the one that the proxy saw.
std::string address_of(const Request& request, const Site& site) {
    const std::string forwarded = site.trusts_proxy ? request.header("x-forwarded-for") : "";
    std::string address =
        forwarded.empty() ? request.peer : forwarded.substr(forwarded.find_last_of(", ") + 1);
    in6_addr bytes{};
    if (inet_pton(AF_INET6, address.c_str(), &bytes) != 1) return address;
    return IN6_IS_ADDR_V4MAPPED(&bytes) ? address.substr(address.rfind(':') + 1)
                                        : std::string(bytes.s6_addr, bytes.s6_addr + 8);
}

std::string key_of(const Request& request, bool is_needed) {
    const std::string header = request.header("authorization");
    const std::size_t space = std::min(header.find(' '), header.size());
    std::string key = header.substr(std::min(header.find_first_not_of(' ', space), header.size()));
    const bool is_sound = folded(header.substr(0, space)) == "bearer" && is_gallery_key(key);
    if (!is_sound && is_needed)
        throw Refusal(401, fmt::format("this needs the header Authorization: Bearer KEY, with a key of {}",
                                       gallery_key_rule));
    return is_sound ? key : "";
}

// No scene has the id 0.
Id id_in(std::string_view text) {
    Id id = 0;
    std::from_chars(text.data(), text.data() + text.size(), id);
    return std::to_string(id) == text ? id : 0;
}

template <class Choice, std::size_t Count>
std::optional<Choice> choice_of(const Request& request, const std::string& name,
                                const Names<Choice, Count>& names) {
    const std::string word = request.argument(name);
    try {
        return word.empty() ? std::nullopt : std::optional(names.parse(word));
    } catch (const Error& error) {
        throw Refusal(400, name + ": " + error.what());
    }
}

Query query_of(const Request& request) {
    constexpr std::size_t longest_search = 200;  // bytes
    if (request.argument("q").size() > longest_search)
        throw Refusal(400, fmt::format("a search has {} bytes at most", longest_search));
    return {choice_of(request, "sort", sort_names).value_or(Sort::Hot),
            choice_of(request, "span", age_names).value_or(Age::All),
            request.argument("q"),
            choice_of(request, "with", mark_names),
            request.argument("mine") == "1",
            request.argument("after")};
}

class Api {
public:
    Api(const Request& request, Board& board, const Site& site)
        : request_(request),
          board_(board),
          method_(request.method == "HEAD" ? "GET" : request.method),
          visitor_(board.visitor(key_of(request, method_ != "GET" || request.argument("mine") == "1"),
                                 address_of(request, site))) {}

    [[nodiscard]] Reply scenes() const {
        if (method_ == "POST") {
            const std::string source = request_.argument("remix_of");
            return json_reply(
                json_of(board_.publish(
                    request_.body, source.empty() ? std::nullopt : std::optional(id_in(source)), visitor_)),
                201);
        }
        allow("GET");
        const Page page = board_.list(query_of(request_), visitor_);
        return json_reply(
            {{"scenes", json_of(page.entries)}, {"next", page.next ? Json(*page.next) : Json()}});
    }

    [[nodiscard]] Reply scene(std::string_view path) const {
        const std::size_t end = std::min(path.find_first_of("./"), path.size());
        const Id id = id_in(path.substr(0, end));
        const std::string_view part = path.substr(end);
        if (part == "/vote") {
            if (method_ != "DELETE") allow("PUT");
            return json_reply(json_of(board_.vote(id, method_ == "PUT", visitor_)));
        }
        if (part == "/report" || (part.empty() && method_ == "DELETE")) {
            if (!part.empty()) allow("POST");
            part.empty() ? board_.withdraw(id, visitor_) : board_.report(id, visitor_);
            return json_reply(Json::object());
        }
        allow("GET");
        if (part.empty()) return json_reply(json_of(board_.entry(id, visitor_)));
        if (part == ".png")
            return {200,
                    "image/png",
                    board_.thumbnail(id, visitor_),
                    {{"Cache-Control", "private, max-age=600"}}};
        if (part == ".scree")
            return {200,
                    "application/octet-stream",
                    board_.save(id, visitor_),
                    {{"Content-Disposition",
                      fmt::format("attachment; filename=\"scene-{}.scree\"; filename*=UTF-8''{}.scree", id,
                                  percent_encoded(file_name_for(board_.entry(id, visitor_).title)))}}};
        if (part != "/family") throw Refusal(404, "there is no such route");
        const Family family = board_.family(id, visitor_);
        return json_reply({{"sources", json_of(family.sources)}, {"remixes", json_of(family.remixes)}});
    }

private:
    void allow(std::string_view method) const {
        if (method_ != method) throw Refusal(405, "this route does not take that method");
    }

    [[nodiscard]] Json json_of(const Entry& entry) const {
        Json marks = Json::array();
        for (const Mark mark : {Mark::Script, Mark::Puzzle, Mark::Materials}) {
            if (entry.has(mark)) marks.push_back(mark_names.of(mark));
        }
        return {{"id", std::to_string(entry.id)},
                {"title", entry.title},
                {"author", entry.author},
                {"description", entry.description},
                {"votes", entry.votes},
                {"remix_of", entry.remix_of ? Json(std::to_string(*entry.remix_of)) : Json()},
                {"published", fmt::format("{:%FT%TZ}", fmt::gmtime(entry.published))},
                {"marks", std::move(marks)},
                {"status", status_names.of(entry.is_listed() ? Status::Shown : entry.status)},
                {"mine", entry.owner == visitor_.key},
                {"voted", entry.is_voted_for}};
    }

    [[nodiscard]] Json json_of(const std::vector<Entry>& entries) const {
        Json list = Json::array();
        for (const Entry& entry : entries) list.push_back(json_of(entry));
        return list;
    }

    const Request& request_;
    Board& board_;
    std::string method_;
    Visitor visitor_;
};

Reply game_file(const Site& site, std::string name) {
    static const std::map<std::string, std::string> types{
        {".html", "text/html; charset=utf-8"}, {".js", "text/javascript"},    {".css", "text/css"},
        {".json", "application/json"},         {".wasm", "application/wasm"}, {".png", "image/png"}};
    if (name.empty()) name = "index.html";
    const auto type = types.find(extension_of(name));
    std::error_code absent;
    if (site.game.empty() || name != file_name_for(name) || type == types.end() ||
        !is_regular_file(site.game / name, absent))
        throw Refusal(404, "there is no such file");
    return {200,
            type->second,
            read_file(site.game / name),
            {{"Cross-Origin-Opener-Policy", "same-origin"},
             {"Cross-Origin-Embedder-Policy", "require-corp"},
             {"Cache-Control", "max-age=600"}}};
}

Reply route(const Request& request, Board& board, const Site& site) {
    const std::string& path = request.path;
    const auto after = [&](std::string_view start) {
        return path.starts_with(start) ? std::optional(path.substr(start.size())) : std::nullopt;
    };
    if (request.method == "OPTIONS")
        return {204,
                "",
                "",
                {{"Access-Control-Allow-Methods", "GET, POST, PUT, DELETE"},
                 {"Access-Control-Allow-Headers", "Authorization, Content-Type"},
                 {"Access-Control-Max-Age", "86400"}}};
    if (path == "/api/scenes") return Api(request, board, site).scenes();
    if (const auto rest = after("/api/scenes/")) return Api(request, board, site).scene(*rest);
    if (request.method != "GET" && request.method != "HEAD")
        throw Refusal(405, "this route does not take that method");
    if (path == "/health" || path == "/api/health") {
        board.check_health();
        return json_reply({{"status", "ok"}});
    }
    if (path == "/") {
        Query query = query_of(request);
        query.only_mine = false;
        return html_reply(board_page(site, query, board.list(query, {})));
    }
    if (const auto id = after("/s/"))
        return html_reply(scene_page(site, site.url.empty() ? "http://" + request.header("host") : site.url,
                                     board.entry(id_in(*id), {}), board.family(id_in(*id), {})));
    if (path == "/icon.png") return {200, "image/png", std::string(assets::icon().front().bytes)};
    if (path == "/style.css")
        return {200, "text/css", std::string(style_sheet()), {{"Cache-Control", "max-age=600"}}};
    if (const auto name = after("/play/")) return game_file(site, *name);
    throw Refusal(404, "there is no such page");
}

}  // namespace

Reply error_reply(unsigned status, const std::string& cause) {
    Reply reply = json_reply({{"error", cause}}, status);
    if (status == 401) reply.headers.emplace_back("WWW-Authenticate", "Bearer");
    return reply;
}

Reply answer(const Request& request, Board& board, const Site& site) {
    const auto refuse = [&](unsigned status, const std::string& cause) {
        const bool is_for_a_program = request.path.starts_with("/api/") || request.path == "/health";
        return is_for_a_program ? error_reply(status, cause) : html_reply(error_page(site, cause), status);
    };
    try {
        return route(request, board, site);
    } catch (const Refusal& refusal) {
        return refuse(refusal.status, refusal.what());
    } catch (const std::exception& error) {
        write_to(Channel::Errors, fmt::format("scree-gallery: error: {}\n", printable(error.what())));
        return dynamic_cast<const DatabaseError*>(&error) != nullptr
                   ? refuse(503, "the gallery cannot reach its database; try again soon")
                   : refuse(500, "the gallery has a fault");
    }
}

}  // namespace scree::gallery
