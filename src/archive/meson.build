core_sources += files(
  'esp-archive-audit.c',
  'esp-archive-care.c',
  'esp-archive-completion.c',
  'esp-archive-concepts.c',
  'esp-archive-dates.c',
  'esp-archive-items.c',
  'esp-archive-keywords.c',
  'esp-archive-reading.c',
  'esp-archive-renaming.c',
  'esp-archive-rules.c',
  'esp-archive-sample.c',
  'esp-archive-search.c',
  'esp-archive-sources.c',
  'esp-archive-words.c',
  'esp-archive-suggest.c',
  'esp-archive.c',
  'esp-arrivals.c',
  'esp-harvest.c',
  'esp-snapshots.c',
  'esp-survey.c',
  'esp-tasks.c',
)

# What lists, sidebars and search fields need.
core_sources += files(
  'esp-archive-meaning.c',
  'esp-archive-overview.c',
  'esp-archive-results.c',
  'esp-archive-review.c',
  'esp-mail-stores.c',
  'esp-query-edit.c',
)

# Reading one item.
core_sources += files(
  'esp-archive-conversation.c',
  'esp-hand-over.c',
  'esp-reflow.c',
  'esp-runs.c',
)

# The lattice, alternatives and related items.
core_sources += files(
  'esp-archive-alternatives.c',
  'esp-archive-lattice.c',
  'esp-archive-related.c',
  'esp-owner.c',
  'esp-poll.c',
  'esp-subcontext.c',
)

# Pages, scans, and moving in and out.
core_sources += files(
  'esp-archive-dump.c',
  'esp-archive-export.c',
  'esp-archive-pages.c',
  'esp-archive-restore.c',
  'esp-archive-scans.c',
  'esp-dump-format.c',
  'esp-identity-lines.c',
  'esp-export-files.c',
  'esp-export-text.c',
  'esp-notmuch.c',
  'esp-portable.c',
)
