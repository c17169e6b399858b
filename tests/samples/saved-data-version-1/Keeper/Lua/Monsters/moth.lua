name, sprite, hp, atk, def, commands, comments = "Moth", "ut-heart", 1, 1, 1, {}, {}
