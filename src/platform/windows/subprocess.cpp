#include "subprocess.hpp"

#include <fmt/core.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <sstream>

namespace scree {

struct CloseSystemHandle {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, CloseSystemHandle>;

namespace {

// Quotes an argument so that the other program's C library parses it back unchanged.
std::wstring as_one_word(const std::wstring& word) {
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : word) {
        if (letter == L'"') text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L'"';
}

}  // namespace

struct Subprocess::Running {
    [[nodiscard]] auto ender() const {
        return [this] { TerminateProcess(process.get(), 1); };
    }

    TemporaryName output;
    TemporaryName complaints;
    Handle input;
    Handle process;
};

std::optional<std::filesystem::path> find_program(std::string_view name) {
    const wchar_t* const path = _wgetenv(L"PATH");
    std::wistringstream folders(path != nullptr ? path : L"");
    for (std::wstring folder; std::getline(folders, folder, L';');) {
        std::filesystem::path file = std::filesystem::path(folder) / (std::string(name) + ".exe");
        std::error_code absent;
        if (file.is_absolute() && is_regular_file(file, absent)) return file;
    }
    return std::nullopt;
}

Subprocess::Subprocess(const std::filesystem::path& program, std::vector<std::string> arguments,
                       std::stop_token stop)
    : name_(program.stem().string()), stop_(std::move(stop)), running_(std::make_unique<Running>()) {
    const auto failure = [&] {
        return failure_to_start({static_cast<int>(GetLastError()), std::system_category()});
    };
    RawFile its_output = create_to_write(running_->output.path);
    const RawFile its_complaints = create_to_write(running_->complaints.path);
    output_ = open_to_read(running_->output.path);
    complaints_ = open_to_read(running_->complaints.path);
    std::array<HANDLE, 2> ends{};
    if (!its_output || !its_complaints || !output_ || !complaints_ ||
        CreatePipe(&ends[0], &ends[1], nullptr, 1U << 20U) == 0)
        throw failure();
    const Handle its_input(ends[0]);
    running_->input.reset(ends[1]);

    // A program that opens its output by name must find the file closed.
    if (std::ranges::count(arguments, output_name) > 0) its_output.reset();
    std::ranges::replace(arguments, std::string(output_name), running_->output.path.string());
    std::wstring line = as_one_word(program.native());
    for (const std::string& word : arguments)
        line += L' ' + as_one_word(std::filesystem::path(word).native());
    STARTUPINFOW start{};
    start.cb = sizeof(start);
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = its_input.get();
    const auto handle_of = [](const RawFile& file) {
        return std::bit_cast<HANDLE>(_get_osfhandle(_fileno(file.get())));
    };
    start.hStdOutput = handle_of(its_output ? its_output : its_complaints);
    start.hStdError = handle_of(its_complaints);
    for (HANDLE each : {start.hStdInput, start.hStdOutput, start.hStdError})
        SetHandleInformation(each, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    PROCESS_INFORMATION started{};
    if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_NO_WINDOW, nullptr,
                       nullptr, &start, &started) == 0)
        throw failure();
    CloseHandle(started.hThread);
    running_->process.reset(started.hProcess);
}

Subprocess::~Subprocess() {
    running_->ender()();
    // The temporary files cannot be deleted until the process has ended.
    WaitForSingleObject(running_->process.get(), INFINITE);
}

void Subprocess::feed(std::span<const std::byte> bytes) {
    const std::stop_callback on_stop(stop_, running_->ender());
    DWORD written = 0;
    if (WriteFile(running_->input.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) ==
        0)
        fail_as_unread();
}

void Subprocess::wait() {
    const std::stop_callback on_stop(stop_, running_->ender());
    running_->input.reset();
    WaitForSingleObject(running_->process.get(), INFINITE);
    give_up_if_stopped();
    DWORD status = 0;
    GetExitCodeProcess(running_->process.get(), &status);
    check_status(status);
}

}  // namespace scree
