#pragma once

namespace hangar::store {

/// The name of a SQLite VFS that is the usual one, except that it writes the write-ahead log in
/// large pieces. SQLite makes two system calls for each page, none of them aligned.
///
/// Only for a connection with `synchronous = FULL`, which syncs the log before a commit counts: a
/// write's failure may show only then.
const char* gathering_vfs();

}  // namespace hangar::store
