# Finds system:node:NAME in a certificate's bytes, given as numbers. DER puts the length first.

{
    for (i = 1; i <= NF; i++) {
        bytes[++count] = $i
        text = text ($i > 32 && $i < 127 ? sprintf("%c", $i + 0) : " ")
    }
}

END { if (at = index(text, "system:node:")) print substr(text, at + 12, bytes[at - 1] - 12) }
