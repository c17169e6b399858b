#include "app/cli/findings.h"

#include "base/containers.h"
#include "base/terminal.h"
#include "base/words.h"

const char *finding_severity(const Finding *finding) {
    return finding->is_error ? "error" : "warning";
}

void print_check_report(const char *mod, const CheckReport *report) {
    FOR_EACH (finding, report->findings) {
        const char *file = finding->file[0] ? finding->file : mod;
        if (finding->line)
            print_line(stderr, "%s:%d: %s: %s", file, finding->line, finding_severity(finding),
                       finding->message);
        else
            print_line(stderr, "%s: %s: %s", file, finding_severity(finding), finding->message);
    }
    print_line(stderr, "%s: %d error%s and %d warning%s in %d script%s", mod, report->errors,
               plural(report->errors), report->warnings, plural(report->warnings), report->scripts,
               plural(report->scripts));
}
