-- A well-dressed wave: a backdrop that fills the screen, a line of text, and fifty spinning bullets.
CreateSprite("backdrop1", "BelowUI")
CreateText({ "[instant][font:uidialog]The quick brown fox jumps over the lazy dog, twice nightly." }, { 40, 420 }, 560,
    "Top").HideBubble()

for i = 1, 50 do
    CreateProjectileAbs("ut-heart", 20 + i * 37 % 600, 20 + i * 91 % 440).sprite.rotation = i * 7
end

function OnHit() end
