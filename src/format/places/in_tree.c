#include "format/places/places.h"

static bool is_container(const cJSON *item)
{
    return cJSON_IsArray(item) || cJSON_IsObject(item);
}

/* A list of values, of which a range is one. */
static bool is_row(const cJSON *item)
{
    if (!item || !cJSON_IsArray(item))
        return false;
    for (const cJSON *value = item->child; value; value = value->next)
        if (is_container(value) && !cJSON_HasObjectItem(value, "min") &&
            !cJSON_HasObjectItem(value, "max"))
            return false;
    return item->child != NULL;
}

static void add_dimension(dimension_set *set, const cJSON *item)
{
    if (item && cJSON_IsString(item))
        tnt_dimensions_add(set, slice_of(item->valuestring));
    else if (item && cJSON_IsNumber(item))
        tnt_dimensions_add(set, slice_of(EXACT(item->valuedouble)));
}

/* JourneyMap lists those that a waypoint shows in, and from version 6 names its own too. */
static void take_dimensions(const cJSON *object, const cJSON *const *members, found_place *place)
{
    const cJSON *shown = cJSON_GetObjectItemCaseSensitive(object, "dimensions");
    if (cJSON_IsArray(shown)) {
        place->is_waypoint = true;
        place->dimensions = (dimension_set){0};
        for (const cJSON *item = shown->child; item; item = item->next)
            add_dimension(&place->dimensions, item);
    }
    dimension_set own = {0};
    add_dimension(&own, members[TITLE_DIMENSION]);
    const char *world = cJSON_GetStringValue(members[TITLE_WORLD]);
    if (!members[TITLE_DIMENSION] && world)
        tnt_dimensions_notice(&own, slice_of(world));
    if (!own.known && !own.other[0])
        return;
    own.home = own.known;
    own.known |= place->is_waypoint && own.home ? place->dimensions.known : 0;
    place->dimensions = own;
}

static void take_members(const cJSON *object, found_place *place)
{
    const cJSON *members[TITLE_KINDS] = {0};
    int ranks[TITLE_KINDS] = {0};
    const cJSON *target = NULL;
    for (const cJSON *member = object->child; member; member = member->next) {
        slice key = slice_of(member->string);
        title_meaning meaning = tnt_title_meaning(key);
        if (tnt_slice_is(key, "target")) {
            target = cJSON_IsNull(member) ? NULL : member;
        } else if (meaning.rank > ranks[meaning.kind] &&
                   !(meaning.kind == TITLE_NAME && is_container(member))) {
            ranks[meaning.kind] = meaning.rank;
            members[meaning.kind] = member;
        }
    }
    for (int axis = 0; axis < AXES; axis++)
        place->parts[axis] = target ? NULL : members[axis];
    place->parts[TITLE_POSITION] = target ? target : members[TITLE_POSITION];
    place->name = members[TITLE_NAME] ? members[TITLE_NAME] : place->name;
    take_dimensions(object, members, place);
}

static bool add(text_buffer *found, const found_place *place)
{
    tnt_text_add(found, (const char *)place, sizeof *place);
    return true;
}

static bool search(found_place *place, text_buffer *found);

/* What `item` inherits from the place that holds it. */
static found_place inside(const found_place *outer, const cJSON *item)
{
    return (found_place){.item = item,
                         .name = outer->name,
                         .key = outer->key,
                         .dimensions = outer->dimensions,
                         .is_waypoint = outer->is_waypoint};
}

/* A list's own name is a group's. If any entry is a place, all must be. */
static bool search_list(const found_place *list, text_buffer *found)
{
    size_t before = found->length;
    bool has_place = false;
    for (const cJSON *item = list->item->child; item; item = item->next) {
        found_place entry = inside(list, item);
        entry.name = NULL;
        entry.key = NULL;
        size_t start = found->length;
        has_place |= is_row(item) ? add(found, &entry) : search(&entry, found);
        if (found->length == start)
            add(found, &entry);
    }
    found->length = has_place ? found->length : before;
    return has_place;
}

/* A row of values is a place only among its like, as in {"Mill": [240, 66, 90]}, or as titles. */
static bool search_members(const found_place *object, text_buffer *found)
{
    static const char *const TITLES[] = {"columns", "header", "headers", NULL};
    bool has_only_rows = true;
    bool has_place = false;
    size_t containers = 0;
    for (const cJSON *item = object->item->child; item; item = item->next) {
        has_only_rows &= is_row(item);
        containers += is_container(item) && !is_row(item);
    }
    for (const cJSON *item = object->item->child; item; item = item->next) {
        found_place member = inside(object, item);
        slice key = slice_of(item->string);
        world_dimension heading = tnt_dimension_named(key);
        /* A lone "end" is more likely the end of a road. */
        if (heading != DIMENSION_UNSTATED &&
            (!tnt_slice_is(key, "end") || (cJSON_IsArray(item) && !is_row(item))))
            member.dimensions = (dimension_set){.known = 1U << heading};
        member.key = item->string;
        member.name = containers == 1 ? member.name : NULL;
        has_place |= is_row(item) && (has_only_rows || tnt_slice_index(key, TITLES) >= 0)
                         ? add(found, &member)
                         : search(&member, found);
    }
    return has_place;
}

static bool add_with_children(const found_place *place, text_buffer *found)
{
    found_place children = inside(place, cJSON_GetObjectItemCaseSensitive(place->item, "children"));
    add(found, place);
    if (children.item && !is_row(children.item))
        search(&children, found);
    return true;
}

static bool search(found_place *place, text_buffer *found)
{
    if (!cJSON_IsObject(place->item))
        return cJSON_IsArray(place->item) && search_list(place, found);
    take_members(place->item, place);
    const cJSON *const *parts = place->parts;
    const cJSON *position = parts[TITLE_POSITION];
    if ((parts[AXIS_X] && parts[AXIS_Z]) || is_row(position))
        return add_with_children(place, found);
    if (position && is_container(position)) {
        found_place inner = inside(place, position);
        return search(&inner, found) || add(found, place);
    }
    return search_members(place, found) ||
           ((parts[AXIS_X] || parts[AXIS_Z] || position) && add(found, place));
}

void tnt_find_places(const cJSON *root, bool are_waypoints, text_buffer *found)
{
    found_place place = {.item = root, .is_waypoint = are_waypoints};
    if (is_row(root) || !search(&place, found))
        add(found, &place);
}
