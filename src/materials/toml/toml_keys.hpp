#pragma once

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "material_toml.hpp"
#include "messages.hpp"
#include "names.hpp"

// One table of keys says how a struct is both read from TOML and written, so that the two cannot disagree.
namespace scree::toml_keys {

inline std::string place_of(const toml::key& key) {
    return fmt::format("line {}: {}", key.source().begin.line, in_quotes(key.str()));
}

// An error of this type already names its line.
struct PlacedError : Error {
    using Error::Error;
};

template <class Struct>
struct Key {
    std::string_view name;
    bool required;
    void (*read)(const toml::node&, Struct&, Mentions&);
    // Leaves out a value that is the default, unless the key is required.
    void (*write)(const Struct&, const Key&, toml::table&);
};

template <class Struct>
Struct read_table(const toml::node& node, std::span<const Key<Struct>> keys, Mentions& mentions,
                  Struct result = {}) {
    if (!node.is_table()) throw Error("expected a table of keys and values");
    std::vector<std::string_view> seen;
    for (const auto& entry : *node.as_table()) {
        try {
            const auto key = std::ranges::find(keys, folded(entry.first.str()), &Key<Struct>::name);
            if (key == keys.end()) {
                std::vector<std::string_view> known(keys.size());
                std::ranges::transform(keys, known.begin(), &Key<Struct>::name);
                throw Error(fmt::format("unknown key; did you mean {}?",
                                        in_quotes(nearest(entry.first.str(), known))));
            }
            if (std::ranges::count(seen, key->name) > 0) throw Error("this key is repeated");
            seen.push_back(key->name);
            key->read(entry.second, result, mentions);
        } catch (const PlacedError&) {
            throw;
        } catch (const Error& error) {
            throw PlacedError(fmt::format("{}: {}", place_of(entry.first), error.what()));
        }
    }
    for (const Key<Struct>& key : keys) {
        if (key.required && std::ranges::count(seen, key.name) == 0) {
            throw Error(fmt::format("the key {} is missing", in_quotes(key.name)));
        }
    }
    return result;
}

template <class Struct>
toml::table write_table(const Struct& value, std::span<const Key<Struct>> keys) {
    toml::table table;
    for (const Key<Struct>& key : keys) key.write(value, key, table);
    return table;
}

template <class>
struct OwnerOf;
template <class Struct, class Value>
struct OwnerOf<Value Struct::*> {
    using Type = Struct;
};

// A codec has `read(node, mentions)` and `write(value)`.
template <auto Member, class Codec, class Struct = typename OwnerOf<decltype(Member)>::Type>
constexpr Key<Struct> key(std::string_view name, bool required = false) {
    return {name, required,
            [](const toml::node& node, Struct& into, Mentions& mentions) {
                into.*Member = Codec::read(node, mentions);
            },
            [](const Struct& from, const Key<Struct>& self, toml::table& out) {
                if (!self.required && from.*Member == Struct{}.*Member) return;
                std::string written(self.name);
                std::ranges::replace(written, ' ', '_');
                if constexpr (requires { (from.*Member).has_value(); }) {
                    out.insert(written, Codec::write(*(from.*Member)));
                } else {
                    out.insert(written, Codec::write(from.*Member));
                }
            }};
}

struct Text {
    static std::string read(const toml::node& node, Mentions& /*unused*/) {
        if (!node.is_string()) throw Error("expected text in quotes");
        return node.as_string()->get();
    }
    static std::string write(const std::string& text) { return text; }
};

struct Truth {
    static bool read(const toml::node& node, Mentions& /*unused*/) {
        if (!node.is_boolean()) throw Error("expected true or false");
        return node.as_boolean()->get();
    }
    static bool write(bool truth) { return truth; }
};

template <const limits::Range& Range>
struct Number {
    static double read(const toml::node& node, Mentions& /*unused*/) {
        if (node.is_string()) throw Error("expected a number, without quotes");
        const double value = node.value_or(std::nan(""));
        if (!Range.holds(value))
            throw Error(fmt::format("expected a number from {} to {}", Range.least, Range.most));
        return value;
    }
    static double write(double value) { return value; }
};

template <const auto& Spellings>
struct Choice {
    static auto read(const toml::node& node, Mentions& mentions) {
        return Spellings.parse(Text::read(node, mentions));
    }
    static std::string write(auto value) { return std::string(Spellings.of(value)); }
};

template <const auto& Keys>
struct Table {
    static auto read(const toml::node& node, Mentions& mentions) {
        return read_table(node, std::span<const typename std::decay_t<decltype(Keys)>::value_type>(Keys),
                          mentions);
    }
    template <class Struct>
    static toml::table write(const Struct& value) {
        toml::table table = write_table<Struct>(value, Keys);
        table.is_inline(true);
        return table;
    }
};

template <class Item, std::size_t Least, std::size_t Most>
struct List {
    static auto read(const toml::node& node, Mentions& mentions) {
        const toml::array* list = node.as_array();
        if (list == nullptr || list->size() > Most || list->size() + 1 <= Least) {
            throw Error(fmt::format("expected a list of {} to {}, in square brackets", Least, Most));
        }
        std::vector<decltype(Item::read(node, mentions))> items;
        for (const toml::node& item : *list) items.push_back(Item::read(item, mentions));
        return items;
    }
    static toml::array write(const auto& items) {
        toml::array list;
        for (const auto& item : items) list.push_back(Item::write(item));
        return list;
    }
};

}  // namespace scree::toml_keys
