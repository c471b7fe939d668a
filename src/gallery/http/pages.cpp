#include "pages.hpp"

#include <fmt/chrono.h>
#include <utf8.h>

#include "assets.hpp"
#include "text.hpp"
#include "url.hpp"

namespace scree::gallery {
namespace {

std::string escaped(const std::string& text) {
    std::string html;
    for (const char letter : utf8::replace_invalid(text)) {
        static const std::map<char, std::string_view> entities{
            {'&', "&amp;"}, {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"}, {'\'', "&#39;"}, {'\0', " "}};
        const auto entity = entities.find(letter);
        html += entity != entities.end() ? entity->second : std::string_view(&letter, 1);
    }
    return html;
}

std::string whole_page(const Site& site, const std::string& title, const std::string& head,
                       const std::string& body, const std::string& search = {}) {
    return fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title><link rel="icon" href="/icon.png"><link rel="stylesheet" href="/style.css">{}</head>
<body><header><a class="name" href="/">{}</a>
<form action="/" role="search"><input type="search" name="q" value="{}" maxlength="100" placeholder="Search" aria-label="Search"></form>
{}</header><main>{}</main></body></html>
)",
                       escaped(title), head, escaped(site.name), escaped(search),
                       site.game.empty() ? "" : R"(<a class="button" href="/play/?gallery">Open Scree</a>)",
                       body);
}

std::string byline(const Entry& entry) {
    return entry.author.empty() ? "" : fmt::format("by <bdi>{}</bdi>", escaped(entry.author));
}

std::string badges(const Entry& entry) {
    std::string html = fmt::format(R"(<span class="votes" title="Votes">♥ {}</span>)", entry.votes);
    if (entry.remix_of) html += "<span>remix</span>";
    for (const Mark mark : {Mark::Script, Mark::Puzzle, Mark::Materials}) {
        if (entry.has(mark)) html += fmt::format("<span>{}</span>", mark_names.of(mark));
    }
    return fmt::format(R"(<p class="badges">{}</p>)", html);
}

std::string cards(const std::vector<Entry>& entries) {
    std::string html;
    for (const Entry& entry : entries)
        html += fmt::format(
            R"(<a class="card" href="/s/{0}"><img src="/api/scenes/{0}.png" alt="" loading="lazy"><h3>{1}</h3><p>{2}</p>{3}</a>)",
            entry.id, escaped(entry.title), byline(entry), badges(entry));
    return fmt::format(R"(<div class="cards">{}</div>)", html);
}

std::string link_to(const Query& query, std::string_view text, bool is_current) {
    return fmt::format(R"(<a href="/?sort={}&amp;span={}&amp;with={}&amp;q={}&amp;after={}"{}>{}</a>)",
                       sort_names.of(query.sort), age_names.of(query.span),
                       query.with ? mark_names.of(*query.with) : "", percent_encoded(query.words),
                       percent_encoded(query.after), is_current ? " aria-current=\"true\"" : "", text);
}

}  // namespace

std::string board_page(const Site& site, const Query& query, const Page& page) {
    std::string body = "<nav><div>";
    for (const auto& [text, sort, span] : {std::tuple{"Hot", Sort::Hot, Age::All},
                                           {"New", Sort::New, Age::All},
                                           {"Week", Sort::Top, Age::Week},
                                           {"Month", Sort::Top, Age::Month},
                                           {"All time", Sort::Top, Age::All}})
        body +=
            link_to({sort, span, query.words, query.with}, text, sort == query.sort && span == query.span);
    body += "</div><div>";
    for (const auto& [text, mark] :
         {std::pair{"Scripts", Mark::Script}, {"Puzzles", Mark::Puzzle}, {"Own materials", Mark::Materials}})
        body += link_to(
            {query.sort, query.span, query.words, query.with == mark ? std::nullopt : std::optional(mark)},
            text, query.with == mark);
    body += "</div></nav>" +
            (page.entries.empty() ? R"(<p class="note">There are no scenes here.</p>)" : cards(page.entries));
    if (page.next)
        body += fmt::format(R"(<nav class="more">{}</nav>)",
                            link_to({query.sort, query.span, query.words, query.with, false, *page.next},
                                    "More scenes", false));
    return whole_page(site, site.name, "", body, query.words);
}

std::string scene_page(const Site& site, const std::string& url, const Entry& entry, const Family& family) {
    const std::string head = fmt::format(R"(
<meta property="og:type" content="website"><meta property="og:title" content="{0}"><meta property="og:site_name" content="{1}">
<meta property="og:description" content="{2}"><meta property="og:url" content="{3}/s/{4}">
<meta property="og:image" content="{3}/api/scenes/{4}.png"><meta name="twitter:card" content="summary_large_image">)",
                                         escaped(entry.title), escaped(site.name), escaped(entry.description),
                                         escaped(url), entry.id);
    std::string body = fmt::format(
        R"(<article><img src="/api/scenes/{0}.png" alt="A picture of the scene"><div><h1>{1}</h1><p class="by">{2} {3:%e %B %Y}</p>{4}
<p class="text">{5}</p><p class="actions">{6}<a class="button plain" href="/api/scenes/{0}.scree">Download</a></p>
<p class="by">In the desktop game, choose File › Gallery, and give {7}</p></div></article>)",
        entry.id, escaped(entry.title), entry.author.empty() ? "" : byline(entry) + " ·",
        fmt::gmtime(entry.published), badges(entry), escaped(entry.description),
        site.game.empty()
            ? ""
            : fmt::format(
                  R"(<a class="button" href="/play/?gallery={0}">▶ Play</a><a class="button plain" href="/play/?gallery={0}&amp;card">♥ Vote or report</a>)",
                  entry.id),
        escaped(url));
    if (!family.sources.empty()) body += "<h2>Made from</h2>" + cards(family.sources);
    if (!family.remixes.empty()) body += "<h2>Remixes</h2>" + cards(family.remixes);
    return whole_page(site, entry.title + " - " + site.name, head, body);
}

std::string error_page(const Site& site, const std::string& cause) {
    return whole_page(site, site.name, "",
                      fmt::format(R"(<p class="note">{}.</p>)", escaped(capitalised(cause))));
}

std::string_view style_sheet() {
    return assets::gallery_style().front().bytes;
}

}  // namespace scree::gallery
