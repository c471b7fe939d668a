#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

// `main` calls this first. Returns the arguments after the program's name, in UTF-8.
std::vector<std::string> begin_process(int count, char** arguments);

enum class Channel : std::uint8_t { Output, Errors };

// Writes UTF-8, unbuffered. On failure it returns false and leaves the cause in `errno`.
bool write_to(Channel channel, std::string_view text);
bool is_terminal(Channel channel);
// Returns false if the program was started with nothing to write to, as by a double click on Windows.
bool is_connected(Channel channel);

// Runs `work` with the error channel shut, for a library that prints its troubles.
void without_complaints(const std::function<void()>& work);

// Lets other threads go before the one that calls this; `niceness` is from 0 to 19.
void give_way(int niceness);

// Asks for huge pages. They help a large block that is walked by columns, where each row would otherwise miss
// the TLB.
void prefer_large_pages(void* block, std::size_t bytes);

}  // namespace scree
