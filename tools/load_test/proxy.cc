#include "tools/load_test/proxy.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <boost/algorithm/string/replace.hpp>
#include <csignal>
#include <cstdlib>
#include <utility>
#include <vector>

#include "base/files.h"
#include "base/usage_error.h"
#include "grader/leaderboard/http/server.h"
#include "grader/leaderboard/test_board.h"

namespace okk {
namespace {

pid_t Spawn(std::vector<std::string> words) {
  std::vector<char*> pointers(words.size() + 1);
  for (size_t index = 0; index < words.size(); ++index) pointers[index] = words[index].data();
  pid_t id = 0;
  if (posix_spawnp(&id, pointers[0], nullptr, nullptr, pointers.data(), environ) != 0) {
    throw UsageError(fmt::format("cannot run {}; is it installed?", words[0]));
  }
  return id;
}

}  // namespace

int FreeLoopbackPort() { return HttpServer("127.0.0.1", 0, {}).port(); }

Proxy::Proxy(int server_port) {
  const std::string folder = std::filesystem::path(ScratchPath("nginx")).parent_path();
  const std::string certificate = folder + "/fullchain.pem";
  int status = 0;
  waitpid(Spawn({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                 "-nodes", "-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1",
                 "-keyout", folder + "/key.pem", "-out", certificate}),
          &status, 0);
  if (status != 0) throw UsageError("openssl made no certificate");
  setenv("SSL_CERT_FILE", certificate.c_str(), 1);

  const int port = FreeLoopbackPort();
  std::string site = ReadFile(ResourcePath("grader/leaderboard/service/nginx.conf"));
  for (const auto& [shipped, here] : std::vector<std::pair<std::string, std::string>>{
           {"listen 443", fmt::format("listen 127.0.0.1:{}", port)},
           {"127.0.0.1:8684", fmt::format("127.0.0.1:{}", server_port)},
           {"/etc/ssl/contest", folder}}) {
    if (site.find(shipped) == site.npos)
      throw UsageError(fmt::format("nginx.conf lacks '{}'", shipped));
    boost::replace_all(site, shipped, here);
  }
  WriteFile(folder + "/nginx.conf", fmt::format(R"(
daemon off;
master_process off;
pid nginx.pid;
error_log stderr crit;
events {{ worker_connections 768; }}
http {{
access_log off;
client_body_temp_path body;
proxy_temp_path proxy;
fastcgi_temp_path fastcgi;
scgi_temp_path scgi;
uwsgi_temp_path uwsgi;
{}
}})",
                                                site));
  id_ = Spawn({"/usr/sbin/nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf"});
  url_ = fmt::format("https://127.0.0.1:{}/kernels", port);
}

double Proxy::Stop() {
  if (id_ == 0) return 0;
  kill(id_, SIGTERM);
  rusage usage = {};
  wait4(std::exchange(id_, 0), nullptr, 0, &usage);
  return usage.ru_utime.tv_sec + usage.ru_stime.tv_sec +
         (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

}  // namespace okk
