//! Names, checks, previews, hints and rewrites, as plain functions over byte offsets.
