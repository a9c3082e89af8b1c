"""The rules, written to be read beside the rule sheet. Private: `space_dominoes` offers their names."""
