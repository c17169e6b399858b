#include "testing/junit.h"

#include "base/utf8.h"

#include <string.h>

// XML has no way at all to write control characters, surrogates, U+FFFE or U+FFFF.
static void add_escaped(Buffer *out, const char *text, bool is_attribute) {
    Buffer printable = {0};
    utf8_add_printable(&printable, text);
    for (const char *at = buffer_text(&printable), *end = at + printable.length; at < end;) {
        uint32_t c = utf8_next(&at, end);
        bool is_forbidden = (c >= 0xD800 && c <= 0xDFFF) || c == 0xFFFE || c == 0xFFFF;
        if (c == '<' || c == '>' || c == '&' || (is_attribute && (c == '"' || c < ' ')))
            buffer_format(out, "&#%u;", (unsigned)c);
        else
            utf8_add(out, is_forbidden ? UTF8_REPLACEMENT : c);
    }
    buffer_free(&printable);
}

static void add_attribute(Buffer *out, const char *name, const char *value) {
    buffer_format(out, " %s=\"", name);
    add_escaped(out, value, true);
    buffer_add_char(out, '"');
}

static void add_totals(Buffer *out, JunitTotals totals) {
    buffer_format(out, " tests=\"%d\" failures=\"%d\" errors=\"0\" time=\"%.3f\">\n", totals.tests,
                  totals.failures, totals.seconds);
}

static void close_suite(Junit *junit) {
    if (!junit->suite) return;
    buffer_add(&junit->suites, "  <testsuite");
    add_attribute(&junit->suites, "name", junit->suite);
    add_totals(&junit->suites, junit->in_suite);
    buffer_format(&junit->suites, "%s  </testsuite>\n", junit->cases.data);
    buffer_free(&junit->cases);
    mem_free(junit->suite);
    junit->suite = NULL;
    junit->in_suite = (JunitTotals){0};
}

static void count(JunitTotals *totals, const JunitCase *test) {
    totals->tests++;
    totals->failures += test->message != NULL;
    totals->seconds += test->seconds;
}

static void add_failure(Buffer *out, const JunitCase *test) {
    buffer_add(out, ">\n      <failure");
    add_attribute(out, "message", test->message);
    buffer_add_char(out, '>');
    add_escaped(out, test->details, false);
    buffer_add(out, "</failure>\n    </testcase>\n");
}

void junit_add(Junit *junit, const JunitCase *test) {
    if (junit->suite && strcmp(junit->suite, test->suite) != 0) close_suite(junit);
    if (!junit->suite) junit->suite = mem_string(test->suite);
    count(&junit->all, test);
    count(&junit->in_suite, test);
    Buffer *out = &junit->cases;
    buffer_add(out, "    <testcase");
    add_attribute(out, "name", test->name);
    add_attribute(out, "classname", test->suite);
    add_attribute(out, "file", test->file);
    buffer_format(out, " line=\"%d\" time=\"%.3f\"", test->line, test->seconds);
    if (test->message)
        add_failure(out, test);
    else
        buffer_add(out, "/>\n");
}

void junit_finish(Junit *junit, Buffer *out) {
    close_suite(junit);
    buffer_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    add_totals(out, junit->all);
    buffer_format(out, "%s</testsuites>\n", buffer_text(&junit->suites));
    buffer_free(&junit->suites);
}
