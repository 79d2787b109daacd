/* The settings of FantasySilence's LSP_PearlCannonConfig. */
#include "format/import/peers/peers.h"

#include "base/words.h"

/* A count is set as multiples of the unit, of 10 and of 1, each in binary. */
static tnt_status read_supply(const json_field *root, tnt_supply *supply)
{
    double unit = 0;
    TRY(tnt_peer_required(root, "MAX_TNT", COUNT_RULE, &supply->limit));
    TRY(tnt_peer_optional(root, "MAX_TNT_UNIT", COUNT_RULE, &unit));
    const int64_t banks[][2] = {
        {1, 10}, {10, (int64_t)unit}, {(int64_t)unit, (int64_t)supply->limit + 1}};
    for (size_t i = 0; unit > 0 && i < sizeof banks / sizeof *banks; i++)
        for (int64_t weight = banks[i][0]; weight < banks[i][1]; weight *= 2)
            TRY(tnt_pearl_add_switch(supply, (double)weight, root));
    return TNT_OK;
}

/* The file holds a flat setting, and may hold a lofted one. */
static tnt_status choose_setting(const json_field *root, pearl_cannon *c, json_field *setting)
{
    bool can_eject = cJSON_IsTrue(tnt_json_member(root, "IS_EJECTION_AVAILABLE").item);
    const char *const names[] = {"flat", can_eject ? "ejection" : NULL, NULL};
    int chosen = 0;
    if (c->wanted)
        TRY(tnt_word_choose(c->wanted, names, "cannon", &chosen, root->error));
    else if (can_eject)
        SAY(tnt_warning_add(c->warnings), other_cannon, "MOTION_FOR_EJECTIONS", names[1]);
    c->wanted = NULL;
    return tnt_peer_object(root, chosen ? "MOTION_FOR_EJECTIONS" : "MOTION_FOR_FLAT_FIRE", setting);
}

tnt_status tnt_read_lsp_config(const json_field *root, pearl_cannon *c)
{
    json_field setting;
    c->game = RELEASE(1, 21, 1);
    TRY(choose_setting(root, c, &setting));
    TRY(tnt_peer_vector(root, tnt_peer_either(root, "XZ_INIT_POSITION", "XZ_INIT_POSTION").key,
                        true, &c->pearl));
    TRY(tnt_peer_required(&setting, "Y_INIT_POSITION", COORDINATE_RULE, &c->pearl.y));
    TRY(tnt_peer_required(&setting, "Y_INIT_MOTION", SPEED_RULE, &c->motion.y));
    TRY(tnt_pearl_read_push(&setting, "XZ_MOTION", "Y_MOTION", c));
    TRY(tnt_pearl_assign_corners(c, NORTH_EAST, SOUTH_WEST, root));
    TRY(read_supply(root, &c->supplies[RED]));
    c->supplies[BLUE] = c->supplies[RED];
    return TNT_OK;
}
