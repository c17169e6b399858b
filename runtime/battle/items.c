#include "battle/items.h"

#include "battle/player.h"

enum { FULL_HEAL = 999, BAD_MEMORY_HEALS_AT = 3 };

#define FOOD(name, short_name, hp, text)                                                                     \
    { name, short_name, ITEM_CONSUMABLE, hp, text, NULL }
#define WEAPON(name, short_name, attack, text)                                                               \
    { name, short_name, ITEM_WEAPON, attack, text, NULL }
#define ARMOR(name, short_name, defense, text)                                                               \
    { name, short_name, ITEM_ARMOR, defense, text, NULL }

// An item's text has at most two lines of about thirty characters, which leaves the box a third line for the
// result.
const StandardItem standard_items[] = {
    FOOD("Bandage", "Bandage", 10, "You stick the bandage back on.\nIt has one more go in it."),
    FOOD("Monster Candy", "MnstrCndy", 10, "You unwrap the candy.\nNo monsters were harmed."),
    FOOD("Spider Donut", "SpidrDont", 12, "You eat the donut.\nThe sprinkles had legs."),
    FOOD("Spider Cider", "SpidrCidr", 24, "You drink the cider.\nIt tickles on the way down."),
    FOOD("Butterscotch Pie", "ButtsPie", FULL_HEAL, "You eat the pie.\nSomebody made this for you."),
    FOOD("Snail Pie", "Snail Pie", 0, "You eat the pie, slowly.\nIt seems only right."),
    FOOD("Snowman Piece", "SnowPiece", 45, "You eat the snow.\nIt had hoped to travel."),
    FOOD("Nice Cream", "NiceCream", 15, "You finish the ice cream.\nThe stick says \"Well done!\""),
    {"Bisicle", "Bisicle", ITEM_CONSUMABLE, 11, "You snap off one half.\nThe other looks on.", "Unisicle"},
    FOOD("Unisicle", "Unisicle", 11, "You eat the other half.\nTogether again."),
    FOOD("Cinnamon Bunny", "CinnaBun", 22, "You eat the bun, ears first."),
    FOOD("Astronaut Food", "AstroFood", 21, "You squeeze out some dinner.\nIt lacks atmosphere."),
    FOOD("Crab Apple", "CrabApple", 18, "You eat the apple sideways."),
    FOOD("Sea Tea", "Sea Tea", 18, "[sound:SeaTea]You drink the tea.\nIt comes in waves."),
    FOOD("Abandoned Quiche", "Ab Quiche", 34, "You give the quiche a home."),
    FOOD("Temmie Flakes", "TemFlakes", 2, "You chew the flakes.\nThey may be the box."),
    FOOD("Dog Salad", "Dog Salad", 0, "You eat the salad.\nIt is pleased to see you."),
    FOOD("Instant Noodles", "InstaNood", 4, "You crunch the noodles dry."),
    FOOD("Hot Dog...?", "Hot Dog", 20, "[sound:HotDog]You eat it.\nThe question remains."),
    FOOD("Hot Cat", "Hot Cat", 21, "[sound:HotCat]You eat the hot cat.\nIt allows this."),
    FOOD("Junk Food", "Junk Food", 17, "You eat the junk food.\nOnly one careful owner."),
    FOOD("Hush Puppy", "HushPupe", 65, "You eat it very quietly."),
    FOOD("Starfait", "Starfait", 14, "You eat the parfait.\nFive stars, now none."),
    FOOD("Glamburger", "GlamBurg", 27, "You eat the burger.\nYour teeth are all glitter."),
    FOOD("Legendary Hero", "Leg.Hero", 40, "[sound:LegHero]You eat the sandwich.\nIt will be sung of."),
    FOOD("Steak in the Shape of Mettaton's Face", "FaceSteak", 60,
         "You eat the steak.\nIt keeps eye contact."),
    FOOD("Popato Chisps", "PT Chisps", 13, "You open the bag.\nMostly air, but good air."),
    FOOD("Bad Memory", "BadMemory", -1, "You swallow the memory.\nIt goes down hard."),
    FOOD("Last Dream", "LastDream", 17, "You close your eyes a moment.\nIt was a good one."),

    WEAPON("Toy Knife", "Toy Knife", 3, "You draw the Toy Knife.\nAges three and up."),
    WEAPON("Tough Glove", "TuffGlove", 5, "You pull on the Tough Glove."),
    WEAPON("Ballet Shoes", "BallShoes", 7, "You lace up the Ballet Shoes.\nYou are on your toes."),
    WEAPON("Torn Notebook", "TornNotbo", 2, "You open the Torn Notebook.\nBeware of paper cuts."),
    WEAPON("Burnt Pan", "Burnt Pan", 10, "You heft the Burnt Pan.\nDinner is served."),
    WEAPON("Empty Gun", "Empty Gun", 12, "You take up the Empty Gun.\nYou will have to say \"bang\"."),
    WEAPON("Worn Dagger", "WornDG", 15, "You grip the Worn Dagger."),
    WEAPON("Real Knife", "RealKnife", 99, "You take the Real Knife.\nThis one is no prop."),

    ARMOR("Faded Ribbon", "Ribbon", 3, "You tie on the Faded Ribbon."),
    ARMOR("Manly Bandanna", "Bandanna", 7, "You knot the Manly Bandanna.\nYour voice drops a little."),
    ARMOR("Old Tutu", "Old Tutu", 10, "You step into the Old Tutu.\nIt still twirls."),
    ARMOR("Cloudy Glasses", "ClodGlass", 6, "You put on the Cloudy Glasses.\nThe danger looks softer."),
    ARMOR("Temmie Armor", "Temmie AR", 20, "You climb into the armor.\nIt is warm, and purring."),
    ARMOR("Stained Apron", "StainApro", 11, "You tie on the Stained Apron.\nWhat is one stain more?"),
    ARMOR("Cowboy Hat", "CowboyHat", 12, "You put on the Cowboy Hat,\rand tip it."),
    ARMOR("Heart Locket", "<--Locket", 15, "You fasten the Heart Locket."),
    ARMOR("The Locket", "TheLocket", 99, "You fasten the locket.\nIt is heavier than it looks."),

    {"Stick", "Stick", ITEM_SPECIAL, 0, "You wave the stick about.\nIt remains a stick.", NULL},
    {"Testing Dog", "TestDog", ITEM_SPECIAL, 0, "You test the dog.\nThe dog passes.", NULL},
    {0},
};

static const char *const noodle_steps[] = {
    "You read the packet.", "\"Ready in an instant!\"",      "You find a pot.",
    "You find its lid.",    "You fetch some water.",         "You light the stove.",
    "You watch the pot.",   "It declines to boil.",          "You look away.",
    "You look back.",       "Your opponent waits politely.", "One small bubble.",
    "The stove goes out.",  "You read the packet again.",    "\"Also tasty as a snack!\"",
};

const StandardItem *standard_item_find(const char *name) {
    for (const StandardItem *item = standard_items; item->name; item++)
        if (strcmp(item->name, name) == 0) return item;
    return NULL;
}

static bool is_named(const StandardItem *item, const char *name) {
    return strcmp(item->name, name) == 0;
}

static int healing_of(Battle *battle, const StandardItem *item) {
    static const int salads[] = {2, 10, 30, FULL_HEAL};
    const Player *player = battle->player;
    if (is_named(item, "Snail Pie")) return player_max_hp(player) - truncate_to_int(player->hp) - 1;
    if (is_named(item, "Dog Salad")) return salads[random_below(&battle->context->random, COUNT_OF(salads))];
    if (is_named(item, "Bad Memory") && player->hp <= BAD_MEMORY_HEALS_AT) return FULL_HEAL;
    return item->amount;
}

static const char *text_with_result(Battle *battle, const StandardItem *item, int healing) {
    Region *scratch = &battle->context->scratch;
    bool fills = healing > 0 && battle->player->hp + healing >= player_max_hp(battle->player);
    if (fills) return region_format(scratch, "%s[w:10]\nYou feel as good as new.", item->text);
    return region_format(scratch, "%s[w:10]\nYou %s %d HP.", item->text, healing < 0 ? "lose" : "regain",
                         abs(healing));
}

// They heal only on the last page.
static Strings cook_noodles(Battle *battle, const StandardItem *item) {
    Region *scratch = &battle->context->scratch;
    int steps = COUNT_OF(noodle_steps);
    const char **pages = region_alloc(scratch, (steps + 1) * sizeof *pages);
    memcpy(pages, noodle_steps, sizeof noodle_steps);
    pages[steps] =
        region_format(scratch, "[health:%d]%s", item->amount, text_with_result(battle, item, item->amount));
    return (Strings){pages, steps + 1};
}

Strings standard_item_use(Battle *battle, const StandardItem *item) {
    if (item->type != ITEM_CONSUMABLE) return strings_from_value(battle, value_string(item->text));
    if (is_named(item, "Instant Noodles")) return cook_noodles(battle, item);
    int healing = healing_of(battle, item);
    const char *page = text_with_result(battle, item, healing);
    if (healing != 0) player_heal(battle, healing);
    return strings_from_value(battle, value_string(page));
}
