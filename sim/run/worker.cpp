#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <utility>

#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <coinsim/core/error.hpp>
#include <coinsim/core/json_text.hpp>
#include <coinsim/sim/run/worker.hpp>
#include <coinsim/sim/study/plugins.hpp>

namespace coinsim {
namespace {

/// Not stdin or stdout, which a plug-in may use.
constexpr int worker_socket = 3;

// A byte from 0 to 100 says that a job has begun, and gives the percentage done.
constexpr unsigned char stored_byte = 200;
constexpr unsigned char declined_byte = 201;

pid_t spawn_worker(const std::filesystem::path& program, int socket) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, worker_socket);
    std::string name = program.string();
    std::string command = "worker";
    const std::array<char*, 3> arguments{name.data(), command.data(), nullptr};
    pid_t process = 0;
    const int error =
        posix_spawn(&process, name.c_str(), &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error == 0 ? process : 0;
}

/// Also those that the study does not name, as a Python session may have loaded.
Json loaded_plugins() {
    std::set<std::string> plugins;
    for (const RegistryEntry* entry : registered()) {
        plugins.insert(entry->plugin);
    }
    plugins.erase("");
    return plugins;
}

/// The parent waits for an answer before it sends more, so a line ends what has arrived.
std::optional<Json> receive_line() {
    std::string line;
    std::array<char, 4096> buffer{};
    while (!line.ends_with('\n')) {
        const ssize_t size = recv(worker_socket, buffer.data(), buffer.size(), 0);
        if (size <= 0) {
            return {};
        }
        line.append(buffer.data(), size);
    }
    return std::optional<Json>(std::in_place, Json::parse(line));
}

void answer(unsigned char byte) {
    send(worker_socket, &byte, 1, MSG_NOSIGNAL);
}

bool serve_job(PointRunner& runner, const Json& message) {
    const PlannedPoint point{message["identity"], message["values"]};
    int sent = -1;
    const auto progress = [&](double share) {
        const int percent = std::clamp(static_cast<int>(100 * share), 0, 100);
        if (std::exchange(sent, percent) != percent) {
            answer(percent);
        }
    };
    progress(0);
    return runner.run({&point, message["repeat"]}, message["threads"], progress);
}

}  // namespace

Worker::Worker(const std::filesystem::path& program, const PointRunner& runner)
    : setup_({{"study", runner.study().packed()},
              {"plugins", loaded_plugins()},
              {"folder", std::filesystem::absolute(runner.store().folder()).string()}}) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0) {
        socket_ = ends[0];
        process_ = spawn_worker(program, ends[1]);
        close(ends[1]);
    }
}

Worker::~Worker() {
    if (process_ != 0) {
        kill(process_, SIGKILL);
        waitpid(process_, nullptr, 0);
    }
    close(socket_);
}

Worker::Reply Worker::run(const Job& job, std::size_t threads,
                          const std::function<void(double)>& waiting) {
    if (process_ == 0) {
        return Reply::declined;
    }
    const std::string line = json_text({{"setup", std::exchange(setup_, nullptr)},
                                        {"identity", job.point->identity},
                                        {"values", job.point->values},
                                        {"repeat", job.repeat},
                                        {"threads", threads}}) +
                             '\n';
    send(socket_, line.data(), line.size(), MSG_NOSIGNAL);
    std::optional<double> share;
    for (;; waiting(share.value_or(0))) {
        if (pollfd readable{socket_, POLLIN, 0}; poll(&readable, 1, 100) <= 0) {
            continue;
        }
        unsigned char byte = 0;
        if (recv(socket_, &byte, 1, 0) != 1) {
            return share ? Reply::died : Reply::declined;
        }
        if (byte >= stored_byte) {
            return byte == stored_byte ? Reply::stored : Reply::declined;
        }
        share = byte / 100.0;
    }
}

std::string Worker::cause_of_death() {
    int status = 0;
    waitpid(std::exchange(process_, 0), &status, 0);
    if (WIFSIGNALED(status)) {
        return fmt::format("its process was ended by signal {} ({})", WTERMSIG(status),
                           strsignal(WTERMSIG(status)));
    }
    return fmt::format("its process exited with status {}", WEXITSTATUS(status));
}

void serve_parent() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::optional<Json> message = receive_line();
    if (!message) {
        throw InputError("coinsim starts its workers itself. Use coinsim run.");
    }
    try {
        const Json& setup = (*message)["setup"];
        for (const Json& plugin : setup["plugins"]) {
            load_study_plugin(plugin.get<std::string>());
        }
        const Study study = Study::unpack(setup["study"]);
        PointRunner runner(study, Store(setup["folder"].get<std::string>()));
        for (; message && serve_job(runner, *message); message = receive_line()) {
            answer(stored_byte);
        }
    } catch (const std::exception&) {
        // The parent takes the job back, and reports the error if it meets it too.
    }
    answer(declined_byte);
}

}  // namespace coinsim
