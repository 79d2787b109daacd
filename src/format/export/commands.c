/* The data pack's sequence as steps for a person, who does the waiting. */
#include "format/export/script.h"

tnt_status tnt_write_commands(const export_source *source, text_buffer *out, tnt_message *error)
{
    script s;
    TRY(tnt_script_init(&s, source, error));
    game_release game = source->shot.spec->game;
    PUT(out, "# A shot for Minecraft Java Edition ", tnt_game_name(game).text,
        ". Run the steps one at a time, not as one function.\n");

    tnt_text_put(out, "\n# 1. Load the chunks.\n");
    tnt_script_forceload(&s, "add", out);

    if (game >= CAN_WAIT_FOR_CHUNKS) {
        tnt_text_put(out, "\n# 2. Wait until these say nothing.\n");
        tnt_script_unless_loaded(&s, "say Still loading", out);
    } else {
        PUT(out, "\n# 2. Wait ", EXACT(BLIND_WAIT_TICKS), " ticks for them.\n");
    }

    tnt_text_put(out, "\n# 3. Clear the lanes, which deletes what is there, and set the blocks.\n");
    tnt_script_build(&s, out);

    PUT(out, "\n# 4. Fire. All of these must run in one tick: in a chain of command blocks",
        game >= CAN_WAIT_FOR_CHUNKS ? ",\n# or between /tick freeze and /tick unfreeze" : "",
        ".\n");
    tnt_script_summon(&s, out);

    PUT(out, "\n# 5. Wait ", EXACT(s.chunks.ticks), " ticks, and release the chunks.\n");
    tnt_script_forceload(&s, "remove", out);
    return TNT_OK;
}
