"""Draw a test run's charts. Text and background come from Streamlit's theme."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from uq_core.reports.run_charts import Chart, Series

_FONT = {"size": 14}


def show_chart(chart: Chart) -> None:
    figure = go.Figure([_trace(series) for series in chart.series])
    low, high = chart.x_range
    margin = (high - low) * 0.04
    axis = {"fixedrange": True, "tickfont": _FONT, "zeroline": False, "automargin": True}
    figure.update_xaxes(
        axis, title=chart.x_title, range=[low - margin, high + margin], tickformat=".0%" * chart.x_is_share
    )
    figure.update_yaxes(
        axis,
        title=chart.y_title,
        range=[-0.04 * chart.y_top, 1.12 * chart.y_top],
        dtick=chart.y_top / 5,
        tickformat=".0%" * chart.y_is_share,
    )
    figure.update_layout(
        height=340,
        barmode="overlay",
        margin={"l": 0, "r": 8, "t": 8, "b": 0},
        showlegend=len(chart.series) > 1,
        legend={"orientation": "h", "yanchor": "bottom", "y": 1, "font": _FONT},
    )
    st.plotly_chart(figure, key=chart.description, config={"displayModeBar": False}, alt=chart.description)


def _trace(series: Series) -> Any:
    shared = {"x": series.xs, "name": series.name, "marker_color": series.colour}
    if series.lows is not None:
        heights = [top - low for top, low in zip(series.ys, series.lows, strict=True)]
        width, opacity = (0.09, 1) if series.kind == "bars" else (0.035, 0.35)
        return go.Bar(y=heights, base=series.lows, width=width, opacity=opacity, hoverinfo="skip", **shared)
    return go.Scatter(
        y=series.ys,
        mode={"points": "markers+text", "dashes": "lines"}.get(series.kind, "lines+markers"),
        line={"color": series.colour, "dash": "dash" if series.kind == "dashes" else "solid"},
        marker_size=12 if series.kind == "points" else 6,
        text=series.texts,
        textposition="top center",
        textfont=_FONT,
        **shared,
    )
