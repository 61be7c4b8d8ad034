"""Turns a file's bytes into text, or says what is wrong with it."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE

from knockabout.errors import InputError


def decoded(content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        # A zero byte marks a picture or a document, since no text but UTF-16 has one.
        if b"\0" in content and not content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
            raise InputError(
                "is not a text file. Pictures, PDFs and Word files cannot be read, "
                "but the text copied out of one can"
            ) from None
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line}: is not UTF-8 text. Save the file as UTF-8") from None
