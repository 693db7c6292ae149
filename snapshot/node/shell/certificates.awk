# Prints the whole CERTIFICATE blocks of a PEM file, and nothing else of it.

{ sub(/\r$/, "") }
$0 == "-----BEGIN CERTIFICATE-----" { block = $0; next }
$0 == "-----END CERTIFICATE-----" && block != "" { print block "\n" $0 }
{ block = block != "" && /^[A-Za-z0-9+\/=]+$/ ? block "\n" $0 : "" }
