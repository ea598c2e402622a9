package server

import (
	"net/http"

	"github.com/labstack/echo/v4"
)

type healthView struct {
	Status  string `json:"status"`
	Version string `json:"version"`
	Hints   bool   `json:"hints"`
	Durable bool   `json:"durable"`
}

type readinessView struct {
	Status string `json:"status"`
}

func (s *server) getHealth(c echo.Context) error {
	return respond(c, http.StatusOK, healthView{
		Status:  "ok",
		Version: s.Version,
		Hints:   s.Play.HintsOn(),
		Durable: s.Play.IsDurable(),
	})
}

func (s *server) getReadiness(c echo.Context) error {
	if err := s.Play.Ready(c.Request().Context()); err != nil {
		return err
	}
	return respond(c, http.StatusOK, readinessView{Status: "ok"})
}
