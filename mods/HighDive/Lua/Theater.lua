-- What `understudy theater` shows.

return {
    title = "High Dive",
    categories = {
        {
            title = "Animations",
            {
                title = "Diving",
                event = "DIVE",
                subcategories = { "", "_FAST", "_DAMAGE" },
                appends = { [1] = { "_START", "" }, [2] = { "", "_LOOP", "_END" } },
                duration = 0.9,
            },
            { title = "Waddling", event = "WADDLE", direction = { "_L", "_R" }, duration = 2 },
            { title = "Bowing", event = "BOW" },
            { title = "Flapping", event = "FLAP", duration = 1.8 },
            { title = "Standing", event = "IDLE" },
            { title = "Hurt", event = "HURT" },
            { title = "Herring", event = "swim", actor = "herring", hide = "plummet", duration = 2 },
        },
        {
            title = "Cutscenes",
            { title = "After hours", event = "empty_pool", hide = "plummet" },
            encounters = {
                high_dive = {
                    { title = "The entrance", event = "entrance" },
                    { title = "A perfect dive", event = "perfect_dive" },
                    { title = "A belly flop", event = "belly_flop" },
                    { title = "Coaching", event = "coaching" },
                },
            },
        },
    },
    actors = {
        herring = { sprite = "herring/1", x = 490, y = 244 },
    },
    backdrops = {
        {
            title = "Time of day",
            { title = "Noon" },
            { title = "Sunset", tint = { 1, 0.35, 0.1, 0.3 } },
            { title = "Night", tint = { 0, 0, 0.25, 0.55 } },
        },
        {
            title = "Weather",
            { title = "Clear" },
            { title = "Snow", overlay = "snow", tint = { 0.1, 0.15, 0.3, 0.25 } },
        },
    },
}
