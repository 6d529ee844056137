#pragma once

#include "server/store/sqlite.hpp"

namespace hangar::store {

/// Closes the one gap in SQLite's `secure_delete`. When SQLite moves rows between pages, it may
/// leave a copy in a page's unused middle, which a later deletion of the row does not reach. From
/// this call on, that middle is zeroed in each page of rows on its way into the file.
void scrub_written_pages(Sqlite& store);

}  // namespace hangar::store
