#include "testing/explore/points.h"

#include "base/containers.h"

#include <assert.h>

enum { MOST_POINTS = 32 };

static void point_free(Point *point) {
    walk_snapshot_free(&point->saved);
    choices_free(point->choices);
}

static int worth_of(const Point *point) {
    enum { GAINED = 1, HAS_MENU = 2, NOT_FOLLOWED = 4 };
    return (point->course.patience > 0) * NOT_FOLLOWED + (point->choices != NULL) * HAS_MENU +
           (point->gain != GAIN_NONE) * GAINED;
}

// The battle's start and its first menu stay. Among equals it is chance, so the rest stay spread out.
static void drop_point(Point *points, Random *random) {
    Point *dropped = NULL;
    bool is_past_first_menu = points[0].choices != NULL;
    int equals = 0;
    for (Point *point = points + 1; point <= &arrlast(points); point++) {
        bool stays = point->choices && !is_past_first_menu;
        is_past_first_menu |= stays;
        if (stays || (dropped && worth_of(point) > worth_of(dropped))) continue;
        equals = dropped && worth_of(point) == worth_of(dropped) ? equals + 1 : 1;
        if (random_below(random, equals) == 0) dropped = point;
    }
    assert(dropped);
    point_free(dropped);
    arrdel(points, dropped - points);
}

void points_add(Point **points, Walk *walk, Course course, Gain gain, Random *random) {
    bool has_menu = choices_are_offered(walk);
    if (has_menu) walk_step(walk, NULL); // lets go of the bot's keys
    if (!walk_can_go_on(walk)) return;
    if (has_menu) walk->state.has_played = false;
    if (arrlen(*points) == MOST_POINTS) drop_point(*points, random);
    Point point = {walk_snapshot(walk), NULL, course, gain};
    if (has_menu) point.choices = choices_list(walk, &point.saved);
    arrput(*points, point);
}

void points_free(Point *points) {
    FOR_EACH (point, points) point_free(point);
    arrfree(points);
}

Point *points_best(Point *points) {
    Point *best = NULL;
    FOR_EACH (point, points) {
        if (point->course.patience == 0) continue;
        if (point->course.is_fight || point->gain == GAIN_WAVE) return point;
        if (!best || point->course.patience >= best->course.patience) best = point;
    }
    return best;
}

Point *points_pick(Point *points, Random *random) {
    enum { MENU_WEIGHT = 8, GAIN_WEIGHT = 4 };
    Point *picked = NULL;
    int total = 0;
    FOR_EACH (point, points) {
        int weight = (point->choices ? MENU_WEIGHT : 1) * (point->gain != GAIN_NONE ? GAIN_WEIGHT : 1);
        total += weight;
        if (random_below(random, total) < weight) picked = point;
    }
    return picked;
}
