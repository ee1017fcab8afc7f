int lex(const char *YYCURSOR) {
  const char *YYMARKER;
  /*!re2c
    re2c:define:YYCTYPE = char;
    re2c:yyfill:enable = 0;
    digit = [0-9];
    digit+ ("." digit{1,2})? { return 1; }
    'if' | "do" { return 2; }
    * { return 0; }
  */
}
