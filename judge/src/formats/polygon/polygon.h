/* What the parts of the reader of Polygon packages share. */
#pragma once

#include "formats/import_code.h"
#include "formats/polygon/xml_tree.h"

/* What a score from the checker or the interactor is out of. */
typedef enum { POLYGON_NO_SCORES, POLYGON_TEST_POINTS, POLYGON_PERCENT } PolygonScale;

typedef struct {
    Package package;
    ImportProblem *incoming;
    const XmlElement *root, *testset;
    PolygonScale scale;
} Polygon;

/* Takes the `source` of a checker, a solution or the like. */
bool polygon_take_source(const Polygon *polygon, const XmlElement *program, ImportCode *code,
                         Error *error);
bool read_polygon_tests(const Polygon *polygon, Error *error);
bool read_polygon_statements(const Polygon *polygon, Error *error);
