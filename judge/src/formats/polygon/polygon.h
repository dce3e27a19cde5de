/* What the parts of the reader of Polygon packages share. */
#pragma once

#include "formats/import_code.h"
#include "formats/polygon/xml_tree.h"

/* As `full_points`: a score is out of what its test is worth. */
#define OF_TEST_POINTS (-1.0)

typedef struct {
    Package package;
    ImportProblem *incoming;
    const XmlElement *root, *testset;
    double
        full_points; /* that the checker's or the interactor's scores are out of; 0: it has none */
} Polygon;

/* Takes the `source` of a checker, a solution or the like. */
bool polygon_take_source(const Polygon *polygon, const XmlElement *program, ImportCode *code,
                         Error *error);
bool read_polygon_tests(const Polygon *polygon, Error *error);
bool read_polygon_statements(const Polygon *polygon, Error *error);
