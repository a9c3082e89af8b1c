"""The rules, written to be read beside the rule sheet. Import their names from `space_dominoes`."""
