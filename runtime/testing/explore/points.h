// The moments that an explored battle can go on from: turns' menus, and the starts of waves.
#pragma once

#include "testing/explore/choices.h"
#include "testing/explore/progress.h"

// How a branch goes on.
typedef struct Course {
    const char *choice; // the name of the one that it repeats, or NULL; borrowed
    int patience;       // how long it may go on with nothing new; about two for a turn
    bool is_fight;      // the one branch that attacks whenever it can
} Course;

typedef struct Point {
    WalkSnapshot saved;
    Choice *choices; // stb_ds array; NULL outside a menu
    Course course;   // with no patience once it has been followed
    Gain gain;       // on the way from the point before
} Point;

// Adds the present moment to an stb_ds array, and may drop another. The battle is then in any state.
void points_add(Point **points, Walk *walk, Course course, Gain gain, Random *random);
void points_free(Point *points);

// The one whose course is the most worth following; NULL if all have been followed.
Point *points_best(Point *points);
// Menus are the likeliest, above all those that something new led to.
Point *points_pick(Point *points, Random *random);
