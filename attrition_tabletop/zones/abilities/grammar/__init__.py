"""The grammar of version 2 of the ability language. Each module adds the rules of one part of a sentence."""
