/* The data pack's sequence as steps for a person, who does the waiting. */
#include "format/export/formats.h"

static void put_shot_steps(const shot_setup *setup, text_buffer *out)
{
    tnt_text_put(out, "\n# 3. Clear the lanes, which deletes what is there, and set the blocks.\n");
    tnt_script_build(setup, out);

    PUT(out, "\n# 4. Fire. All of these must run in one tick: in a chain of command blocks",
        setup->game >= CAN_WAIT_FOR_CHUNKS ? ",\n# or between /tick freeze and /tick unfreeze" : "",
        ".\n");
    tnt_script_summon(setup, out);

    PUT(out, "\n# 5. Wait ", EXACT(setup->loaded_ticks), " ticks, and release the chunks.\n");
}

static void put_machine_steps(const shot_setup *setup, text_buffer *out)
{
    tnt_text_put(
        out, "\n# 3. Clear the machine's box, which deletes what is there, and set the blocks.\n");
    tnt_script_place(setup, out);
    if (!places_quietly(setup)) {
        PUT(out, "\n# Wait ", EXACT(SETTLING_TICKS),
            " ticks for its redstone to settle, and load it.\n");
        tnt_script_load(setup, out);
    }
    tnt_text_put(out, "\n# 4. Release the chunks. Then fire it by hand.\n");
    const machine_inputs *inputs = &setup->spec->machine;
    if (inputs->press_count > 0)
        SAY(tnt_warning_add(setup->warnings), press_by_hand, "presses",
            tnt_cell_name(inputs->presses->cell).text);
}

tnt_status tnt_write_commands(const shot_setup *setup, text_buffer *out, tnt_message *error)
{
    (void)error;
    game_release game = setup->spec->game;
    bool is_machine = setup->spec->info.is_machine;
    PUT(out, is_machine ? "# A cannon" : "# A shot", " for Minecraft Java Edition ",
        tnt_game_name(game).text, ". Run the steps one at a time, not as one function.\n");

    tnt_text_put(out, "\n# 1. Load the chunks.\n");
    tnt_script_forceload(setup, "add", out);

    if (game >= CAN_WAIT_FOR_CHUNKS) {
        tnt_text_put(out, "\n# 2. Wait until these say nothing.\n");
        tnt_script_unless_loaded(setup, "say Still loading", out);
    } else {
        PUT(out, "\n# 2. Wait ", EXACT(BLIND_WAIT_TICKS), " ticks for them.\n");
    }

    (is_machine ? put_machine_steps : put_shot_steps)(setup, out);
    tnt_script_forceload(setup, "remove", out);
    return TNT_OK;
}
