"""Turn text into the weighted terms, stems and stem pairs, that topics and queries share."""
