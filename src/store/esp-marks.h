/* Marks: every decision about objects, held as sets of ids. esp-edit.h changes them. */

#pragma once

#include "store/esp-store.h"

/* These numbers are in the file. */
typedef enum
{
  ESP_MARK_GIVEN = 0,
  ESP_MARK_REJECTED = 1,
  ESP_MARK_REMOVED = 2, /* The owner took it off, so no import or rule puts it back. */
  ESP_MARK_DONE = 3,    /* This and the next have the keyword "". */
  ESP_MARK_REVIEW = 4,
} EspMarkKind;

/* Who decided: the owner, the first reading of a source, or a rule. */
typedef gint64 EspOrigin;

#define ESP_ORIGIN_OWNER ((EspOrigin) 0)
#define ESP_ORIGIN_IMPORT(source) ((EspOrigin) (source))
#define ESP_ORIGIN_RULE(rule) (-(EspOrigin) (rule))
#define ESP_ORIGIN_IS_RULE(origin) ((origin) < 0)

typedef struct
{
  EspMarkKind kind;
  char *keyword; /* As spelled. */
  EspOrigin origin;
} EspMark;

typedef enum
{
  ESP_MARKS_EXACT = 0,
  /* With what entails it: keywords given below it, or rejections above it. */
  ESP_MARKS_NESTED = 1 << 0,
  /* Without what only a rule decided. */
  ESP_MARKS_EVIDENCE = 1 << 1,
} EspMarksFlags;

/* The objects that have such a mark. Keywords ignore case. */
const EspIdSet *esp_marks_get (EspStore *store, EspMarkKind kind, const char *keyword,
                               EspMarksFlags flags);

/* The objects with a keyword or rejection that is evidence, or marked done. */
const EspIdSet *esp_marks_get_described (EspStore *store);

/* Every keyword that some object has been given, or has rejected, without their ancestors; as
 * strings, sorted with each keyword just before those nested in it. */
const GPtrArray *esp_marks_get_keywords (EspStore *store, EspMarkKind kind);

/* Those of one object, in the same order; ESP_MARKS_NESTED has no meaning here. It tests every
 * keyword's set. Unref the array; its strings belong to the store. */
GPtrArray *esp_marks_get_for_object (EspStore *store, guint32 id, EspMarkKind kind,
                                     EspMarksFlags flags);

/* Every EspMark that holds any object. No object has one kind and keyword from two origins. */
const GPtrArray *esp_marks_get_all (EspStore *store);
const EspIdSet *esp_mark_get_objects (EspStore *store, const EspMark *mark);

/* The objects with a mark from any rule numbered @first to @last. Free the result. */
EspIdSet *esp_marks_find_by_rules (EspStore *store, gint64 first, gint64 last);
