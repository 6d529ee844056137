#include "server/store/nats/connection.hpp"

#include <atomic>
#include <cstdlib>
#include <fstream>

#include <nats/nats.h>
#include <spdlog/spdlog.h>

#include "config/loader.hpp"
#include "server/log_throttle.hpp"

namespace hangar::store::nats {
namespace {

using Access = config::Settings::Storage::Nats;
using Options = std::unique_ptr<natsOptions, decltype(&natsOptions_Destroy)>;
using Message = std::unique_ptr<natsMsg, decltype(&natsMsg_Destroy)>;

/// A server that takes longer than this counts as dead.
constexpr std::int64_t timeout_ms = 2000;

/// Those whose last message libnats has yet to deliver or drop.
std::atomic<std::size_t> live_subscriptions = 0;

std::string last_error(natsStatus status) {
  const char* detail = nats_GetLastError(nullptr);
  return detail != nullptr ? detail : natsStatus_GetText(status);
}

void check(natsStatus status) {
  if (status != NATS_OK) throw std::runtime_error(last_error(status));
}

void check_file(const char* keys, natsStatus status) {
  if (status != NATS_OK)
    throw config::ConfigError(std::string(keys) + " cannot be used: " + last_error(status));
}

/// The server's own words would name the subject, and so a room.
void on_error(natsConnection* /*connection*/, natsSubscription* /*subscription*/, natsStatus status,
              void* /*closure*/) {
  static LogThrottle complaints;
  if (complaints.admits()) spdlog::error("NATS reports: {}", natsStatus_GetText(status));
}

void on_message(natsConnection* /*connection*/, natsSubscription* /*subscription*/,
                natsMsg* received, void* receiver) {
  const Message message(received, natsMsg_Destroy);
  Delivery delivery{.subject = natsMsg_GetSubject(received)};
  if (const int size = natsMsg_GetDataLength(received); size > 0)
    delivery.body.assign(natsMsg_GetData(received), static_cast<std::size_t>(size));
  if (const char* seq = nullptr; natsMsgHeader_Get(received, "Nats-Sequence", &seq) == NATS_OK)
    delivery.seq = std::strtoull(seq, nullptr, 10);
  (*static_cast<Receiver*>(receiver))(std::move(delivery));
}

void set_identity(natsOptions* options, const Access& access) {
  if (!access.user.empty())
    check(natsOptions_SetUserInfo(options, access.user.c_str(), access.password.c_str()));
  if (!access.token.empty()) check(natsOptions_SetToken(options, access.token.c_str()));
  if (!access.credentials.empty()) {
    if (!std::ifstream(access.credentials))
      throw config::ConfigError("storage.nats_credentials: cannot read " + access.credentials);
    check(natsOptions_SetUserCredentialsFromFiles(options, access.credentials.c_str(), nullptr));
  }
  if (!access.ca.empty()) {
    check_file("storage.nats_ca",
               natsOptions_LoadCATrustedCertificates(options, access.ca.c_str()));
  }
  if (!access.certificate.empty()) {
    check_file(
        "storage.nats_certificate and storage.nats_key",
        natsOptions_LoadCertificatesChain(options, access.certificate.c_str(), access.key.c_str()));
  }
}

Options options_for(const Access& access) {
  natsOptions* made = nullptr;
  check(natsOptions_Create(&made));
  Options options(made, natsOptions_Destroy);
  check(natsOptions_SetName(made, "hangar-server"));
  check(natsOptions_SetAllowReconnect(made, false));
  check(natsOptions_SetTimeout(made, timeout_ms));
  check(natsOptions_SetWriteDeadline(made, timeout_ms));
  check(natsOptions_SetErrorHandler(made, on_error, nullptr));
  // One thread for all subscriptions, which also keeps their messages in order.
  check(natsOptions_UseGlobalMessageDelivery(made, true));
  set_identity(made, access);
  return options;
}

}  // namespace

void check_files(const config::Settings::Storage& storage) {
  if (storage.backend == "nats") options_for(storage.nats);
}

void close_library() {
  // libnats would leak what its delivery thread has not got to.
  for (auto waited_ms = 0; live_subscriptions > 0 && waited_ms < timeout_ms; ++waited_ms)
    nats_Sleep(1);
  nats_CloseAndWait(0);
}

Connection::Connection(const Access& settings, const std::string& url, Receiver& receiver)
    : receiver_(receiver) {
  const Options options = options_for(settings);
  check(natsOptions_SetURL(options.get(), url.c_str()));
  if (url.starts_with("tls:") || !settings.ca.empty() || !settings.certificate.empty())
    check(natsOptions_SetSecure(options.get(), true));
  natsConnection* connection = nullptr;
  check(natsConnection_Connect(&connection, options.get()));
  connection_.reset(connection);
}

void Connection::publish(const Letter& letter) {
  natsMsg* made = nullptr;
  check(natsMsg_Create(&made, letter.subject.c_str(),
                       letter.reply.empty() ? nullptr : letter.reply.c_str(), letter.body.data(),
                       static_cast<int>(letter.body.size())));
  const Message message(made, natsMsg_Destroy);
  if (letter.after) {
    check(natsMsgHeader_Set(made, "Nats-Expected-Last-Subject-Sequence",
                            std::to_string(*letter.after).c_str()));
  }

  const natsStatus status = natsConnection_PublishMsg(connection_.get(), made);
  if (status != NATS_MAX_PAYLOAD) return check(status);
  // The other rooms must not lose the connection over it.
  receiver_({.subject = letter.reply,
             .body = R"({"error":{"err_code":10054,"description":"it is over max_payload"}})"});
}

void Connection::subscribe(const std::string& subject) {
  natsSubscription* subscription = nullptr;
  check(natsConnection_Subscribe(&subscription, connection_.get(), subject.c_str(), on_message,
                                 &receiver_));
  subscriptions_[subject].reset(subscription);
  check(natsSubscription_SetOnCompleteCB(
      subscription, [](void* /*closure*/) { --live_subscriptions; }, nullptr));
  ++live_subscriptions;
}

void Connection::flush() { check(natsConnection_FlushTimeout(connection_.get(), timeout_ms)); }

void Connection::Destroy::operator()(natsConnection* connection) const {
  natsConnection_Destroy(connection);
}

void Connection::Destroy::operator()(natsSubscription* subscription) const {
  natsSubscription_Destroy(subscription);
}

}  // namespace hangar::store::nats
