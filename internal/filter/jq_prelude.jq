# Definitions that precede every program, and give gojq's builtins the behaviour of jq 1.7.
# A name that starts with _gojq_ keeps gojq's own version. Those that start with _jq_ and are not defined here are Go.

def _jq_index(indexed; key):
  key as $key | indexed | if type == "string" then error("Cannot index string with \($key | type)") else .[$key] end;
def _jq_try_index(indexed; key): key as $key | indexed | select(type != "string") | .[$key]?;
def first: _jq_index(.; 0);
def last: _jq_index(.; -1);
def nth($n): _jq_index(.; $n);

# Whatever turns a number into text.
def tostring: _jq_tostring;
def tojson: _jq_tojson;
def tonumber: _jq_tonumber;
def fromjson: _jq_fromjson;
def _gojq_join($separator): join($separator);
def join($separator): map(if type == "number" then tostring end) | _gojq_join($separator);
def _gojq_csv: @csv;
def _gojq_tsv: @tsv;
def _gojq_sh: @sh;
def _gojq_uri: @uri;
def _gojq_base64: @base64;
def _gojq_base64d: @base64d;
def _tocsv: _jq_numerals | _gojq_csv;
def _totsv: _jq_numerals | _gojq_tsv;
def _tosh: if type != "array" then [.] end | _jq_numerals | _gojq_sh;
def _touri: tostring | _gojq_uri;
def _tobase64: tostring | _gojq_base64;
def _tobase64d: tostring | _gojq_base64d | _jq_require_utf8;

def _gojq_match($re; $flags; $test): _match($re; $flags; $test);
def _match($re; $flags; $test): _gojq_match(_jq_pattern($re; $flags); $flags; $test);

def _gojq_strftime($format): strftime($format);
def _gojq_strptime($format): strptime($format);
def strftime($format): _gojq_strftime(_jq_date_format("strftime"; $format));
def strptime($format): _gojq_strptime(_jq_date_format("strptime"; $format));
def fromdateiso8601: strptime("%Y-%m-%dT%H:%M:%SZ") | mktime;
def fromdate: fromdateiso8601;

def _gojq_ltrimstr($affix): ltrimstr($affix);
def _gojq_rtrimstr($affix): rtrimstr($affix);
def ltrimstr($affix): if type == "string" and ($affix | type) == "string" then _gojq_ltrimstr($affix) end;
def rtrimstr($affix): if type == "string" and ($affix | type) == "string" then _gojq_rtrimstr($affix) end;

# Offsets in a string count bytes.
def _gojq_indices($part): indices($part);
def indices($part):
  if type == "string" and ($part | type) == "string" then
    . as $text | _gojq_indices($part) | map($text[:.] | utf8bytelength)
  else
    _gojq_indices($part)
  end;
def index($part): indices($part) | .[0];
def rindex($part): indices($part) | .[-1];

def _gojq_reverse: reverse;
def reverse: if length == 0 then [] else _gojq_reverse end;
def _gojq_limit($n; values): limit($n; values);
def limit($n; values): if $n < 0 then values else _gojq_limit($n; values) end;
def last(values): reduce values as $value (null; $value);
def keys_unsorted: keys;
def pow($base; $exponent): _jq_pow($base; $exponent);
def debug(message): (message | debug | empty), .;
