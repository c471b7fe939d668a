#pragma once

#include "site.hpp"

// What data cannot express. A material selects one with `behaviour`, and sets its speed with `pace`.
namespace scree {

// plumbing.cpp
void pour(Site& site);
void swallow(Site& site);
void clone(Site& site);

// plants.cpp
void sprout(Site& site);
void shoot_up(Site& site);
void drink(Site& site);
void climb(Site& site);

// creatures.cpp
void crawl(Site& site);
void dig(Site& site);
void swim(Site& site);
void fly(Site& site);

// appliances.cpp
void run_fan(Site& site);
void keep_temperature(Site& site);

// fireworks.cpp
void thrust(Site& site);
void burst_into_stars(Site& site);

// nuclear.cpp
void decay(Site& site);
void fly_straight(Site& site);

}  // namespace scree
