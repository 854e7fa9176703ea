"""The text form of the keys in join links."""

# Omits the characters that are confused when a key is typed from a screen.
KEY_ALPHABET = "23456789abcdefghjkmnpqrstuvwxyz"
KEY_LENGTH = 20


def encode_key(random_bytes: bytes) -> str:
    """Return a key made from at least 16 uniformly distributed bytes."""
    number, base = int.from_bytes(random_bytes), len(KEY_ALPHABET)
    return "".join(KEY_ALPHABET[number // base**index % base] for index in range(KEY_LENGTH))
