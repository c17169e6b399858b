#include "frames.h"

#include "base/containers.h"
#include "measure.h"
#include "render/software.h"
#include "scene/scene.h"

void time_frames(Rig *rig, int frames, bool paints, double **times) {
    SoftwareRenderer *renderer = software_create();
    DrawList list = {0};
    Plan plan = {0};
    for (int frame = 0; frame < frames && !session_is_over(rig->session); frame++) {
        double began = cpu_seconds();
        rig_step(rig, 1);
        scene_draw(rig->session->battle->scene, &list);
        plan_make(&plan, &list, NULL);
        if (paints) software_draw_plan(renderer, &plan);
        arrput(*times, cpu_seconds() - began);
    }
    plan_free(&plan);
    draw_list_free(&list);
    software_destroy(renderer);
}
