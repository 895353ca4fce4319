#include "readers/mail/esp-header-text.h"

#include <gmime/gmime.h>

#include "readers/esp-charset.h"
#include "readers/mail/esp-encoded-words.h"

/* Seconds. Clocks that were never set give 1970, and spam dates itself years ahead. */
#define YEAR ((gint64) 365 * 24 * 60 * 60)
#define EARLIEST_DATE YEAR
#define FURTHEST_AHEAD YEAR

/* Of a message's references, the root and this many of the nearest are kept. */
#define REFERENCES_MAX 100

/* Colons in a list of people. Each may open a group, and GMime recurses on groups. */
#define GROUPS_MAX 1000

/* Commas in what GMime is given at once. It reads on to the end from each name without an address.
 */
#define COMMAS_MAX 100

static char *
dup_utf8 (EspSlice value, const char *charset)
{
  g_autoptr (GString) line = g_string_sized_new (esp_slice_length (value));

  esp_header_unfold (line, value);
  if (strstr (line->str, "\033$") != NULL)
    return esp_charset_decode (line->str, line->len, "iso-2022-jp");
  if (g_str_is_ascii (line->str))
    return g_string_free (g_steal_pointer (&line), FALSE);

  /* Whatever the body is in, no header is in UTF-16 or the like. */
  if (charset != NULL && g_ascii_strncasecmp (charset, "utf-", 4) == 0)
    charset = NULL;

  return esp_charset_decode (line->str, line->len, charset);
}

char *
esp_header_dup_line (EspSlice value, const char *charset)
{
  g_autofree char *line = dup_utf8 (value, charset);

  return strstr (line, "=?") != NULL ? esp_encoded_words_recode (line) : g_steal_pointer (&line);
}

char *
esp_header_tidy (char *decoded)
{
  g_autofree char *tidy = decoded;

  if (tidy == NULL)
    return NULL;

  if (!g_str_is_ascii (tidy))
    {
      g_autofree char *valid = g_utf8_make_valid (tidy, -1);
      g_autoptr (GString) repaired = g_string_new (NULL);

      for (const char *at = valid; *at != '\0'; at = g_utf8_next_char (at))
        g_string_append_unichar (repaired, esp_charset_repair (g_utf8_get_char (at)));
      g_free (tidy);
      tidy = g_utf8_normalize (repaired->str, -1, G_NORMALIZE_NFC);
    }
  for (char *at = tidy; *at != '\0'; at++)
    if (g_ascii_iscntrl (*at))
      *at = ' ';

  return *g_strstrip (tidy) != '\0' ? g_steal_pointer (&tidy) : NULL;
}

char *
esp_header_dup_text (EspSlice value, const char *charset)
{
  g_autofree char *line = value.start != NULL ? esp_header_dup_line (value, charset) : NULL;

  if (line != NULL && strstr (line, "=?") != NULL)
    return esp_header_tidy (g_mime_utils_header_decode_text (NULL, line));

  return esp_header_tidy (g_steal_pointer (&line));
}

static void
add_person (GPtrArray *people, const char *name, const char *address)
{
  g_autofree char *tidy_name = esp_header_tidy (g_strdup (name));
  g_autofree char *tidy_address = esp_header_tidy (g_strdup (address));

  /* Outlook gives a person without a name their address as one, in single quotes. */
  if (tidy_name != NULL && tidy_name[0] == '\'' && g_str_has_suffix (tidy_name + 1, "'"))
    {
      tidy_name[strlen (tidy_name) - 1] = '\0';
      memmove (tidy_name, tidy_name + 1, strlen (tidy_name));
    }
  esp_record_add_person (people, g_strcmp0 (tidy_name, tidy_address) != 0 ? tidy_name : NULL,
                         tidy_address);
}

static void
add_list (GPtrArray *people, InternetAddressList *list)
{
  for (int i = 0; i < internet_address_list_length (list); i++)
    {
      InternetAddress *address = internet_address_list_get_address (list, i);

      if (INTERNET_ADDRESS_IS_GROUP (address))
        add_list (people, internet_address_group_get_members (INTERNET_ADDRESS_GROUP (address)));
      else
        add_person (people, internet_address_get_name (address),
                    internet_address_mailbox_get_addr (INTERNET_ADDRESS_MAILBOX (address)));
    }
}

static gsize
count_colons (const char *line)
{
  gsize count = 0;

  while ((line = strchr (line, ':')) != NULL)
    count++, line++;

  return count;
}

static void
add_stretch (GPtrArray *people, const char *stretch, gboolean among_groups)
{
  InternetAddressList *list = NULL;
  guint before = people->len;

  if (count_colons (stretch) <= GROUPS_MAX && (list = internet_address_list_parse (NULL, stretch)))
    {
      add_list (people, list);
      g_object_unref (list);
    }

  /* A bare name still says who; an empty group such as "undisclosed-recipients:;" does not. */
  if (people->len == before && !among_groups)
    {
      g_autofree char *name = g_mime_utils_header_decode_phrase (NULL, stretch);

      add_person (people, g_strdelimit (name, "\"<>;", ' '), NULL);
    }
}

/* How much of a list of people GMime can take. Outlook parts them with semicolons, at the first of
 * which GMime stops. */
static gsize
measure_stretch (const char *line)
{
  const char *at = line;
  guint commas = 0;

  for (char closer = '\0'; *at != '\0'; at++)
    {
      commas += *at == ',';

      if (commas > (closer == '\0' && *at == ',' ? COMMAS_MAX : 2 * COMMAS_MAX)
          || (closer == '\0' && *at == ';'))
        return at + 1 - line;

      if (*at == '\\' && at[1] != '\0')
        at++;
      else if (closer != '\0')
        closer = *at == closer ? '\0' : closer;
      else if (*at == '"' || *at == '(')
        closer = *at == '(' ? ')' : '"';
    }

  return at - line;
}

static void
add_line (GPtrArray *people, const char *line)
{
  gboolean among_groups = strchr (strchrnul (line, ':'), ';') != NULL;

  while (*line != '\0')
    {
      g_autofree char *stretch = g_strndup (line, measure_stretch (line));

      add_stretch (people, stretch, among_groups);
      line += strlen (stretch);
    }
}

void
esp_header_add_people (GPtrArray *people, const EspHeaders *headers, EspHeaderName name,
                       const char *charset)
{
  gsize length = 0;

  for (EspSlice value = { NULL };
       length < ESP_HEADER_MAX && esp_headers_next (headers, name, &value);)
    {
      g_autofree char *line = esp_header_dup_line (value, charset);

      add_line (people, line);
      length += esp_slice_length (value) + 1;
    }
}

/* Takes the next "<id>" off @rest. */
static char *
take_id (EspSlice *rest)
{
  const char *open =
      rest->start != NULL ? memchr (rest->start, '<', esp_slice_length (*rest)) : NULL;
  const char *close = open != NULL ? memchr (open, '>', rest->end - open) : NULL;
  char *id, *kept;

  if (close == NULL)
    return NULL;

  /* Some programs fold a long id. */
  rest->start = close + 1;
  kept = id = g_malloc (close - open);
  for (const char *at = (const char *) memrchr (open, '<', close - open) + 1; at < close; at++)
    if ((guchar) *at > ' ')
      *kept++ = *at;
  *kept = '\0';

  return g_str_is_ascii (id) ? id : esp_header_tidy (id);
}

char *
esp_header_dup_id (EspSlice value)
{
  g_autofree char *id = take_id (&value);

  if (id == NULL)
    return esp_header_dup_text (value, NULL);

  return *id != '\0' ? g_steal_pointer (&id) : NULL;
}

static void
add_reference (GPtrArray *references, char *id, const char *own)
{
  guint earlier;

  if (id == NULL || *id == '\0' || g_strcmp0 (id, own) == 0)
    {
      g_free (id);
      return;
    }

  if (g_ptr_array_find_with_equal_func (references, id, g_str_equal, &earlier))
    g_ptr_array_remove_index (references, earlier);
  else if (references->len > REFERENCES_MAX)
    g_ptr_array_remove_index (references, 1);
  g_ptr_array_add (references, id);
}

void
esp_header_add_references (GPtrArray *references, const EspHeaders *headers, const char *own)
{
  EspSlice rest = headers->first[ESP_HEADER_REFERENCES];

  for (char *id; (id = take_id (&rest)) != NULL;)
    add_reference (references, id, own);

  /* Old programs write: Message from Alice <ADDRESS> of "DATE" <ID>. */
  rest = headers->first[ESP_HEADER_IN_REPLY_TO];
  if (esp_slice_find (rest, "Message from") != NULL)
    rest.start = memrchr (rest.start, '<', esp_slice_length (rest));
  add_reference (references, take_id (&rest), own);
}

gint64
esp_header_parse_date (EspSlice value)
{
  g_autofree char *line = esp_header_dup_line (value, NULL);
  g_autoptr (GDateTime) date = g_mime_utils_header_decode_date (line);
  gint64 seconds;

  if (date == NULL)
    {
      g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();

      if ((date = g_date_time_new_from_iso8601 (line, utc)) == NULL)
        return ESP_NO_DATE;
    }

  seconds = g_date_time_to_unix (date);

  return seconds >= EARLIEST_DATE && seconds <= time (NULL) + FURTHEST_AHEAD ? seconds
                                                                             : ESP_NO_DATE;
}

gint64
esp_header_get_date (const EspHeaders *headers)
{
  EspSlice value = headers->first[ESP_HEADER_DATE];
  gint64 date = value.start != NULL ? esp_header_parse_date (value) : ESP_NO_DATE;

  for (value.start = NULL;
       date == ESP_NO_DATE && esp_headers_next (headers, ESP_HEADER_RECEIVED, &value);)
    {
      const char *semicolon = memrchr (value.start, ';', esp_slice_length (value));

      if (semicolon != NULL)
        date = esp_header_parse_date ((EspSlice){ semicolon + 1, value.end });
    }

  return date;
}
